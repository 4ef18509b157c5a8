package dev.diorama.editor.value;

import dev.diorama.assets.Blob;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.material.Rgba;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.joml.Vector2dc;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * One component of a record, as its {@link Doc} and {@link Ref} declare it.
 *
 * @param fallback its value when it is left out
 */
public record Member(
    String name,
    Doc doc,
    ValueType<Object> type,
    boolean isRequired,
    @Nullable Object fallback,
    Method accessor) {
  @Doc
  private record Undeclared() {}

  static Member of(RecordComponent component) {
    Doc doc =
        Objects.requireNonNullElse(
            component.getAnnotation(Doc.class), Undeclared.class.getAnnotation(Doc.class));
    @SuppressWarnings("unchecked")
    ValueType<Object> type =
        (ValueType<Object>)
            typeOf(component.getGenericType(), doc, component.getAnnotation(Ref.class));
    boolean nullable = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    Object fallback =
        nullable
            ? null
            : doc.otherwise().isEmpty()
                ? type.empty()
                : type.read(
                    JsonCursor.of(component.getName(), JsonText.parse(Blob.of(doc.otherwise()))),
                    Naming.NONE);
    Method accessor = component.getAccessor();
    accessor.setAccessible(true);
    return new Member(
        component.getName(),
        doc,
        type,
        doc.required() || (fallback == null && !nullable),
        fallback,
        accessor);
  }

  private static ValueType<?> typeOf(Type java, Doc doc, @Nullable Ref ref) {
    if (java instanceof ParameterizedType list) {
      return new ListType<>(typeOf(list.getActualTypeArguments()[0], doc, ref));
    }
    Class<?> type = MethodType.methodType((Class<?>) java).wrap().returnType();
    if (ref != null) {
      ReferenceType one = new ReferenceType(ref.value(), ref.model());
      return type == Ids.class ? new ReferenceListType(one) : one;
    }
    ValueType<?> known =
        Map.<Class<?>, ValueType<?>>ofEntries(
                Map.entry(Boolean.class, SimpleType.SWITCH),
                Map.entry(String.class, SimpleType.TEXT),
                Map.entry(Long.class, SimpleType.HEX),
                Map.entry(Path.class, SimpleType.PATH),
                Map.entry(Json.class, SimpleType.ANY),
                Map.entry(JsonObject.class, SimpleType.OBJECT),
                Map.entry(Rgba.class, SimpleType.COLOUR),
                Map.entry(Blob.class, BlobType.INSTANCE),
                Map.entry(
                    Integer.class,
                    NumberType.ofInt(doc.min(), doc.max(), doc.unit(), Math.max(doc.step(), 0.1))),
                Map.entry(
                    Float.class, NumberType.ofFloat(doc.min(), doc.max(), doc.unit(), doc.step())),
                Map.entry(
                    Double.class,
                    NumberType.ofDouble(doc.min(), doc.max(), doc.unit(), doc.step())),
                Map.entry(Vector2dc.class, TupleType.pair("xz", doc.unit(), doc.step())),
                Map.entry(Vector3dc.class, TupleType.vector(doc.unit(), doc.step())))
            .get(type);
    return known != null ? known : declared(type);
  }

  /** A class that needs more than its components say has a static method {@code type()}. */
  @SuppressWarnings({"unchecked", "rawtypes"})
  private static ValueType<?> declared(Class<?> type) {
    if (type.isEnum()) {
      return ChoiceType.of((Class) type);
    }
    try {
      return (ValueType<?>) Objects.requireNonNull(type.getMethod("type").invoke(null));
    } catch (ReflectiveOperationException _) {
      return type.isRecord()
          ? RecordType.of(type)
          : new UnionType(Stream.of(type.getPermittedSubclasses()).map(RecordType::of).toList());
    }
  }

  /** The inspector's caption. */
  public String label() {
    return doc.label().isEmpty() ? Spelling.capitalised(Spelling.words(name)) : doc.label();
  }

  public @Nullable Object in(Object record) {
    try {
      return accessor.invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }
}
