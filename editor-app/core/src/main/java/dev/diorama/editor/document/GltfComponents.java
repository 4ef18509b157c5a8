package dev.diorama.editor.document;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Chunked;
import dev.diorama.assets.column.DoubleColumn;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.column.Runs;
import dev.diorama.assets.column.TextColumn;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.Scene;
import dev.diorama.editor.value.BlobType;
import dev.diorama.editor.value.GltfType;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.ReferenceType;
import dev.diorama.editor.value.SimpleType;
import dev.diorama.editor.value.TupleType;
import dev.diorama.editor.value.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.joml.Matrix3d;
import org.joml.Matrix3dc;
import org.joml.Quaterniondc;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** The components that lie in the document's glTF model. */
public final class GltfComponents {
  public static final Component<String> NAME = new Name();

  public static final Component<Vector3dc> POSITION =
      new Numbers<>(
          "position",
          TupleType.POINT,
          Nodes::translations,
          NodesEditor::translations,
          Nodes.EMPTY.translations());
  public static final Component<Quaterniondc> ROTATION =
      new Numbers<>(
          "rotation",
          TupleType.QUATERNION,
          Nodes::rotations,
          NodesEditor::rotations,
          Nodes.EMPTY.rotations());
  public static final Component<Vector3dc> SCALE =
      new Numbers<>(
          "scale",
          TupleType.vector("", 0.01),
          Nodes::scales,
          NodesEditor::scales,
          Nodes.EMPTY.scales());

  /** See {@link Nodes#bases}. */
  public static final Component<Matrix3dc> BASIS =
      new Stored<Matrix3dc>(
          EntityType.NODE,
          "basis",
          new TupleType<>(
              "abcdefghi",
              "",
              0.01,
              basis -> basis.get(new double[9]),
              numbers -> new Matrix3d().set(numbers)),
          Component.Scope.INHERITED_BY_PARTS,
          document -> document.nodes().bases(),
          (document, row) -> document.nodes().bases().get(row),
          (draft, row, basis) -> draft.nodes().setBasis(row, basis));

  public static final Component<Integer> MESH = new Mesh();

  /** A node's other members: extras, camera, skin and extensions. */
  public static final Component<JsonObject> MEMBERS = new Members();

  public static final List<Component<?>> TRANSFORM = List.of(POSITION, ROTATION, SCALE, BASIS);

  private static final Component<JsonObject> SCENE =
      new Stored<JsonObject>(
          EntityType.SCENE,
          "gltf",
          GltfType.SCENE,
          Component.Scope.OWN,
          _ -> IntColumn.ZEROS,
          (document, row) -> document.model().scenes().get(row).rest(),
          (draft, row, rest) ->
              draft
                  .model()
                  .scenes()
                  .set(
                      row,
                      new Scene(
                          draft.model().scenes().get(row).roots(),
                          Objects.requireNonNullElse(rest, JsonObject.EMPTY))));

  private static final List<List<Component<?>>> BY_TYPE =
      EntityType.ALL.stream().map(GltfComponents::make).toList();

  private GltfComponents() {}

  static List<Component<?>> of(EntityType type) {
    return BY_TYPE.get(type.index());
  }

  private static List<Component<?>> make(EntityType type) {
    Kind kind = type.gltf();
    if (kind == null) {
      return type.equals(EntityType.SCENE) ? List.of(SCENE) : List.of();
    }
    if (kind == Kind.NODE) {
      return Stream.<Component<?>>concat(
              Stream.of(
                  NAME,
                  POSITION,
                  ROTATION,
                  SCALE,
                  BASIS,
                  MESH,
                  MEMBERS,
                  Origins.OF_MODEL,
                  Origins.OF_PREFAB),
              Stream.of(Flag.values()))
          .toList();
    }
    Function<Document, Chunked<?>> entries = document -> document.model().table(kind).entries();
    Component<JsonObject> json =
        new Stored<JsonObject>(
            type,
            "gltf",
            new GltfType(kind),
            Component.Scope.OWN,
            entries,
            (document, row) ->
                document.has(type, row) ? document.model().table(kind).get(row).json() : null,
            (draft, row, value) -> {
              Entry old = draft.model().get(kind, row);
              draft
                  .model()
                  .set(
                      kind,
                      row,
                      value == null ? null : new Entry(value, old == null ? null : old.bytes()));
            });
    Component<Blob> bytes =
        new Stored<Blob>(
            type,
            "blob",
            BlobType.INSTANCE,
            Component.Scope.OWN,
            entries,
            (document, row) ->
                document.has(type, row) ? document.model().table(kind).get(row).bytes() : null,
            (draft, row, value) -> {
              Entry old = draft.model().get(kind, row);
              draft
                  .model()
                  .set(kind, row, new Entry(old == null ? JsonObject.EMPTY : old.json(), value));
            });
    return List.of(json, bytes);
  }

  @FunctionalInterface
  interface Getter<T> {
    @Nullable T get(Document document, int row);
  }

  @FunctionalInterface
  interface Setter<T> {
    void set(Draft draft, int row, @Nullable T value);
  }

  /** A component whose storage is another's. */
  record Stored<T>(
      EntityType entity,
      String member,
      ValueType<T> type,
      Scope scope,
      Function<Document, Chunked<?>> storage,
      Getter<T> getter,
      Setter<T> setter)
      implements Component<T> {
    @Override
    public @Nullable T get(Document document, int row) {
      return getter.get(document, row);
    }

    @Override
    public void set(Draft draft, int row, @Nullable T value) {
      setter.set(draft, row, value);
    }

    @Override
    public Chunked<?> column(Document document) {
      return storage.apply(document);
    }

    @Override
    public boolean has(Document document, int row) {
      return get(document, row) != null;
    }

    /** Each is made once, and compared often. */
    @Override
    public boolean equals(@Nullable Object other) {
      return this == other;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(this);
    }
  }

  private abstract static class OfNode<T> implements Component<T> {
    private final String member;
    private final ValueType<T> type;

    OfNode(String member, ValueType<T> type) {
      this.member = member;
      this.type = type;
    }

    @Override
    public EntityType entity() {
      return EntityType.NODE;
    }

    @Override
    public String member() {
      return member;
    }

    @Override
    public ValueType<T> type() {
      return type;
    }

    @Override
    public Scope scope() {
      return Scope.INHERITED_BY_PARTS;
    }
  }

  private static final class Name extends OfNode<String> {
    Name() {
      super("name", SimpleType.TEXT);
    }

    @Override
    public @Nullable String get(Document document, int row) {
      return column(document).get(row);
    }

    @Override
    public void set(Draft draft, int row, @Nullable String name) {
      if (name == null) {
        draft.nodes().clearName(row);
      } else {
        draft.nodes().setName(row, name);
      }
    }

    @Override
    public TextColumn column(Document document) {
      return document.nodes().names();
    }

    @Override
    public boolean same(Document a, int rowA, Document b, int rowB) {
      return column(a).same(rowA, column(b), rowB);
    }

    @Override
    public void copy(Draft draft, int row, Document from, int source) {
      draft.nodes().names().copy(row, column(from), source);
    }

    @Override
    public void copy(Draft draft, int row, Document from, int source, int count) {
      draft.nodes().names().copy(row, column(from), source, count);
    }

    @Override
    public void read(Draft draft, int row, JsonParser in, Naming naming) {
      if (in.hasToken(JsonToken.VALUE_STRING)) {
        draft.nodes().setName(row, in.getString());
      } else {
        super.read(draft, row, in, naming);
      }
    }

    @Override
    public void write(Document document, int row, JsonGenerator out, Naming naming) {
      column(document).read(row, out::writeUTF8String);
    }
  }

  private static final class Numbers<T> extends OfNode<T> {
    private final TupleType<T> tuple;
    private final Function<Nodes, DoubleColumn> column;
    private final Function<NodesEditor, DoubleColumn.Editor> editor;
    private final DoubleColumn blank;

    Numbers(
        String member,
        TupleType<T> tuple,
        Function<Nodes, DoubleColumn> column,
        Function<NodesEditor, DoubleColumn.Editor> editor,
        DoubleColumn blank) {
      super(member, tuple);
      this.tuple = tuple;
      this.column = column;
      this.editor = editor;
      this.blank = blank;
    }

    @Override
    public @Nullable T get(Document document, int row) {
      DoubleColumn numbers = column(document);
      int at = numbers.offset(row);
      return numbers.isDefault(row)
          ? null
          : tuple.make().apply(Arrays.copyOfRange(numbers.chunk(row), at, at + numbers.width()));
    }

    @Override
    public void set(Draft draft, int row, @Nullable T value) {
      editor
          .apply(draft.nodes())
          .set(row, value == null ? blank.chunk(0) : tuple.numbers().apply(value), 0);
    }

    @Override
    public DoubleColumn column(Document document) {
      return column.apply(document.nodes());
    }

    @Override
    public boolean same(Document a, int rowA, Document b, int rowB) {
      return column(a).same(rowA, column(b), rowB);
    }

    @Override
    public void copy(Draft draft, int row, Document from, int source) {
      editor.apply(draft.nodes()).copy(row, column(from), source);
    }

    @Override
    public void copy(Draft draft, int row, Document from, int source, int count) {
      editor.apply(draft.nodes()).copy(row, column(from), source, count);
    }

    @Override
    public void read(Draft draft, int row, JsonParser in, Naming naming) {
      double[] numbers = new double[blank.width()];
      boolean sound = in.hasToken(JsonToken.START_ARRAY);
      for (int part = 0; sound && part < numbers.length; part++) {
        numbers[part] = in.nextToken().isNumeric() ? in.getDoubleValue() : Double.NaN;
        sound = Float.isFinite((float) numbers[part]);
      }
      if (!sound || in.nextToken() != JsonToken.END_ARRAY) {
        throw new Refusal("%s must be %s.".formatted(member(), tuple.description()));
      }
      editor.apply(draft.nodes()).set(row, numbers, 0);
    }

    @Override
    public void write(Document document, int row, JsonGenerator out, Naming naming) {
      DoubleColumn numbers = column(document);
      out.writeStartArray();
      for (int part = 0; part < numbers.width(); part++) {
        JsonText.write(numbers.get(row, part), out);
      }
      out.writeEndArray();
    }
  }

  private static final class Mesh extends OfNode<Integer> {
    Mesh() {
      super("mesh", ReferenceType.MESH);
    }

    @Override
    public Scope scope() {
      return Scope.INHERITED;
    }

    @Override
    public @Nullable Integer get(Document document, int row) {
      return document.nodes().mesh(row) < 0 ? null : document.nodes().mesh(row);
    }

    @Override
    public void set(Draft draft, int row, @Nullable Integer mesh) {
      draft.nodes().setMesh(row, mesh == null ? -1 : mesh);
    }

    @Override
    public IntColumn column(Document document) {
      return document.nodes().meshes();
    }

    @Override
    public Runs.Visitor copier(Draft draft, Document from, References.Renumbering renumbering) {
      return (target, source, count) ->
          draft.nodes().copyMeshes(target, from.nodes(), source, count, renumbering);
    }
  }

  private static final class Members extends OfNode<JsonObject> {
    Members() {
      super("gltf", new GltfType(Kind.NODE));
    }

    @Override
    public Scope scope() {
      return Scope.INHERITED;
    }

    @Override
    public @Nullable JsonObject get(Document document, int row) {
      return document.nodes().rests().get(row);
    }

    @Override
    public void set(Draft draft, int row, @Nullable JsonObject json) {
      draft.nodes().setRest(row, orEmpty(json));
    }

    @Override
    public Chunked<?> column(Document document) {
      return document.nodes().rests();
    }

    /** A stored patch cannot say in which order the members are. */
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean same(@Nullable JsonObject a, @Nullable JsonObject b) {
      return a == b || orEmpty(a).hasSameMembers(orEmpty(b));
    }

    @Override
    public Function<@Nullable JsonObject, @Nullable JsonObject> following(
        @Nullable JsonObject old, @Nullable JsonObject fresh) {
      Function<JsonObject, JsonObject> byMember = Defaults.following(orEmpty(old), orEmpty(fresh));
      return own -> byMember.apply(orEmpty(own));
    }

    private static JsonObject orEmpty(@Nullable JsonObject json) {
      return json == null ? JsonObject.EMPTY : json;
    }
  }
}
