package dev.diorama.editor.value;

import dev.diorama.assets.Blob;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.References;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Java record as a JSON object with a member for each component, found by reflection. Defaults
 * are left out.
 */
public final class RecordType<R> implements ValueType<R> {
  private static final ClassValue<RecordType<?>> ALL =
      new ClassValue<>() {
        @Override
        protected RecordType<?> computeValue(Class<?> type) {
          return new RecordType<>(type);
        }
      };

  private final Class<R> type;
  private final String name;
  private final List<Member> members;
  private final Constructor<R> constructor;
  private final boolean hasReferences;

  private RecordType(Class<R> type) {
    this.type = type;
    name = Spelling.words(type.getSimpleName()).replace(' ', '-');
    RecordComponent[] components = type.getRecordComponents();
    members = Stream.of(components).map(Member::of).toList();
    hasReferences = members.stream().anyMatch(member -> member.type().hasReferences());
    try {
      constructor =
          type.getDeclaredConstructor(
              Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw new LinkageError(type.getName(), e);
    }
    constructor.setAccessible(true);
  }

  @SuppressWarnings("unchecked")
  public static <R> RecordType<R> of(Class<R> type) {
    return (RecordType<R>) ALL.get(type);
  }

  /** The class's name in lower case, with hyphens between its words. */
  public String name() {
    return name;
  }

  public List<Member> members() {
    return members;
  }

  public List<String> memberNames() {
    return members.stream().map(Member::name).toList();
  }

  public Member member(String name) {
    return Spelling.require(name, "argument", members, Member::name);
  }

  /** The record with one component changed. */
  public R with(R record, Member changed, @Nullable Object value) {
    return make(member -> member.equals(changed) ? value : member.in(record));
  }

  /** The record in which all is left out. */
  public R defaults() {
    return read(JsonCursor.of("", JsonObject.EMPTY), Naming.NONE);
  }

  @Override
  public String description() {
    return "{" + String.join(", ", memberNames()) + "}";
  }

  @Override
  public JsonObject write(R record, Naming naming) {
    JsonObject json = JsonObject.EMPTY;
    for (Member member : members) {
      Object value = member.in(record);
      if (value != null && (member.isRequired() || !value.equals(member.fallback()))) {
        json = json.with(member.name(), member.type().write(value, naming));
      }
    }
    return json;
  }

  @Override
  public R read(JsonCursor json, Naming naming) {
    json.object().keys().forEach(this::member);
    return make(member -> {
      JsonCursor given = json.get(member.name());
      if (given.value() == null && member.isRequired()) {
        throw given.mustBe(member.type().description());
      }
      return given.exists() || member.isRequired()
          ? member.type().read(given, naming)
          : member.fallback();
    });
  }

  @Override
  public boolean hasReferences() {
    return hasReferences;
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public R renumbered(R record, References.Renumbering renumbering) {
    if (!hasReferences) {
      return record;
    }
    boolean[] changed = {false};
    @Nullable Object[] values =
        values(member -> {
          Object value = member.in(record);
          Object other = value == null ? null : member.type().renumbered(value, renumbering);
          changed[0] |= other != value;
          return other;
        });
    return changed[0] ? construct(values) : record;
  }

  @Override
  public void forEachBlob(R record, Consumer<Blob> action) {
    for (Member member : members) {
      Object value = member.in(record);
      if (value != null) {
        member.type().forEachBlob(value, action);
      }
    }
  }

  @Override
  public long bytes(R record) {
    long total = 16;
    for (Member member : members) {
      Object value = member.in(record);
      total += value == null ? 0 : member.type().bytes(value);
    }
    return total;
  }

  private R make(Function<Member, @Nullable Object> valueOf) {
    return construct(values(valueOf));
  }

  private @Nullable Object[] values(Function<Member, @Nullable Object> valueOf) {
    @Nullable Object[] values = new @Nullable Object[members.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = valueOf.apply(members.get(i));
    }
    return values;
  }

  /** A record's constructor may refuse values that contradict each other. */
  private R construct(@Nullable Object[] values) {
    try {
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof RuntimeException refused
          ? refused
          : new IllegalStateException(type.getName(), e);
    }
  }
}
