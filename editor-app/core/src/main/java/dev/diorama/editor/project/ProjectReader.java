package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.LongIntMap;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.ModelCheck;
import dev.diorama.assets.model.Numbering;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.GltfPassthrough;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.RowTransfer;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.FeatureRegistry;
import dev.diorama.editor.feature.library.Outcome;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.recipe.Regeneration;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.ReferenceType;
import dev.diorama.editor.value.SimpleType;
import dev.diorama.editor.value.Spelling;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Reads the stored text in one pass. A row is added when its key is first met, be it in a
 * reference.
 */
final class ProjectReader {
  private final Draft draft = new Draft(Document.blank(), Selection.EMPTY);
  private final Path folder;
  private final StoredParts parts;
  private final Map<String, Rows> tables = new HashMap<>();
  private final List<Rows> byIndex = EntityType.ALL.stream().map(Rows::new).toList();
  private final Rows nodes;
  private final NodeAssembly assembly;
  private final Damage damage = new Damage();
  private final Naming naming = new StoredNaming();
  private final Patches patches = new Patches(draft, naming);
  private final JsonParser in;
  private int defaultScene = -1;
  private int shownScene = -1;

  /** The rows of one type so far. */
  private final class Rows {
    final EntityType type;
    final LongIntMap byKey = new LongIntMap(0);
    final BitSet defined = new BitSet();

    /** By row, the line that named it before any record of it. */
    final Map<Integer, Integer> firstLines = new HashMap<>();

    final Map<String, Member<?>> members = new HashMap<>();

    Rows(EntityType type) {
      this.type = type;
      FeatureRegistry.components(type)
          .forEach(component -> members.put(component.member(), new Member<>(component)));
    }

    /** For a reference, which may come before the record. */
    int row(long key) {
      int row = byKey.get(key);
      if (row < 0) {
        row = add(key);
        firstLines.put(row, in.currentLocation().getLineNr());
      }
      return row;
    }

    int add(long key) {
      int row = draft.add(type);
      draft.setKey(type, row, key);
      byKey.put(key, row);
      return row;
    }

    int row(JsonCursor name) {
      return row(SimpleType.HEX.read(name, Naming.NONE));
    }

    Member<?> member(String name) {
      Member<?> member = members.get(name);
      if (member == null) {
        throw Spelling.unknown(name, "member", members.keySet().stream());
      }
      return member;
    }
  }

  /** Reads one component. Equal values become one object, as they were before the save. */
  private final class Member<T> {
    private static final int MOST_SHARED = 1 << 14;

    final Component<T> component;
    private final Map<Json, Map.Entry<Json, T>> shared = new HashMap<>();
    private final boolean isObject;
    private final boolean isPatched;
    private Json lastJson = JsonObject.EMPTY;

    /** The rows whose records have it. */
    final BitSet given = new BitSet();

    Member(Component<T> component) {
      this.component = component;
      isPatched = ProjectText.isPatched(component);
      isObject =
          component.entity().equals(EntityType.NODE)
              && component.column(Document.blank()) instanceof Column;
    }

    void read(JsonParser in, int row) {
      try {
        boolean isNull = in.currentToken() == JsonToken.VALUE_NULL;
        T value = isNull ? null : isObject ? shared(JsonText.read(in)) : plain(in);
        component.set(draft, row, value);
        if (isPatched && !isNull) {
          patches.note(component, row, lastJson);
        }
      } catch (Naming.MissingBlob e) {
        damage.note(component, row, e);
      }
    }

    @SuppressWarnings("unchecked")
    private T plain(JsonParser in) {
      return component.type() instanceof ReferenceType reference
          ? (T)
              Integer.valueOf(
                  rows(EntityType.of(reference.kind())).row(key(component.member(), in)))
          : component.type().read(component.member(), in, naming);
    }

    private T shared(Json json) {
      if (shared.size() == MOST_SHARED) {
        shared.clear();
      }
      Map.Entry<Json, T> known =
          shared.computeIfAbsent(
              json,
              _ ->
                  Map.entry(
                      json,
                      component.type().read(JsonCursor.of(component.member(), json), naming)));
      lastJson = known.getKey();
      return known.getValue();
    }
  }

  private ProjectReader(JsonParser in, Path folder, StoredParts parts) {
    this.in = in;
    this.folder = folder;
    this.parts = parts;
    byIndex.forEach(rows -> tables.put(rows.type.name(), rows));
    nodes = rows(EntityType.NODE);
    assembly = new NodeAssembly(draft, nodes.byKey, nodes.defined, patches, damage);
  }

  static Outcome<Document> read(StoredParts parts, Path folder) {
    return JsonText.parse(
        parts.text().get(),
        JsonText.Nesting.ANY,
        in -> new ProjectReader(in, folder, parts).read());
  }

  private Rows rows(EntityType type) {
    return byIndex.get(type.index());
  }

  private Outcome<Document> read() {
    ProjectText.forEachRecord(in, () -> readRecord(in));
    return finish();
  }

  private void readRecord(JsonParser in) {
    String type = String.valueOf(in.nextName());
    in.nextToken();
    if (type.equals(ProjectText.SETTING)) {
      readSetting(in.getString(), in);
      return;
    }
    Rows rows = tables.get(type);
    if (rows == null || rows.type.equals(EntityType.SETTINGS)) {
      throw Spelling.unknown(type, "type of record", tables.keySet().stream());
    }
    long key = key(type, in);
    String first = in.nextName();
    if (ProjectText.REMOVED.equals(first)) {
      if (in.nextToken() != JsonToken.VALUE_TRUE || in.nextName() != null) {
        throw new Refusal("a record that is removed has nothing else.");
      }
      return;
    }
    int row = rows.byKey.get(key);
    row = row < 0 ? rows.add(key) : row;
    if (rows.defined.get(row)) {
      throw new Refusal("there is another %s with the key %s.".formatted(type, Keys.text(key)));
    }
    rows.defined.set(row);
    for (String name = first; name != null; name = in.nextName()) {
      in.nextToken();
      if (name.equals(ProjectText.ORDER)) {
        draft.setOrder(
            rows.type,
            row,
            in.currentToken().isNumeric()
                ? in.getDoubleValue()
                : JsonCursor.of(name, JsonText.read(in)).precise(Double.NaN));
      } else if (!rows.equals(nodes) || !readStructure(name, row, in)) {
        Member<?> member = rows.member(name);
        member.read(in, row);
        member.given.set(row);
      }
    }
  }

  private boolean readStructure(String name, int node, JsonParser in) {
    switch (name) {
      case ProjectText.PARENT -> assembly.setParent(node, nodes.row(key(name, in)));
      case ProjectText.OF -> assembly.setOwner(node, nodes.row(key(name, in)));
      case ProjectText.PART -> assembly.setPart(node, nodes.row(key(name, in)));
      case ProjectText.MODEL ->
          assembly.setModel(
              node, in.currentToken() == JsonToken.VALUE_NULL ? -1 : nodes.row(key(name, in)));
      case ProjectText.SCENES ->
          assembly.setScenes(
              node,
              JsonCursor.of(name, JsonText.read(in)).elements().stream()
                  .mapToInt(rows(EntityType.SCENE)::row)
                  .toArray());
      default -> {
        return false;
      }
    }
    return true;
  }

  private long key(String name, JsonParser in) {
    long key =
        in.currentToken() == JsonToken.VALUE_STRING
            ? Keys.parse(in.getStringCharacters(), in.getStringOffset(), in.getStringLength())
            : 0;
    if (key == 0) {
      throw JsonCursor.of(name, JsonText.read(in)).mustBe("a key of 16 hexadecimal digits");
    }
    return key;
  }

  private void readSetting(String name, JsonParser in) {
    if (!ProjectText.VALUE.equals(in.nextName())) {
      throw new Refusal("a setting needs a value.");
    }
    boolean isNull = in.nextToken() == JsonToken.VALUE_NULL;
    switch (name) {
      case ProjectText.DEFAULT_SCENE ->
          defaultScene = isNull ? -1 : rows(EntityType.SCENE).row(key(name, in));
      case ProjectText.SHOWN_SCENE ->
          shownScene = isNull ? -1 : rows(EntityType.SCENE).row(key(name, in));
      default -> rows(EntityType.SETTINGS).member(name).read(in, 0);
    }
    if (in.nextName() != null) {
      throw new Refusal("a setting has nothing but a value.");
    }
  }

  /** Lays the rows out by their order, and the nodes in the order of the tree. */
  private Outcome<Document> finish() {
    for (EntityType type : EntityType.ALL) {
      Rows rows = rows(type);
      rows.firstLines.forEach((row, line) -> {
        if (!rows.defined.get(row)
            && !type.equals(EntityType.NODE)
            && !type.equals(EntityType.IMAGE)) {
          damage.warn(
              "line %d names a %s that has no record, and goes without it."
                  .formatted(line, type.name()));
        }
      });
    }
    ResultLines.read(parts.results(), naming)
        .forEach((root, regions) -> {
          if (root >= 0 && Recipes.of(draft.settle(), root) != null) {
            Recipes.RESULTS.set(draft, root, regions);
          }
        });
    if (draft.size(EntityType.SCENE) == 0) {
      draft.add(EntityType.SCENE);
    }
    if (draft.size(EntityType.FILE) == 0) {
      Library.OPENED.set(
          draft, draft.add(EntityType.FILE), GltfPassthrough.ofOpened(Document.empty().model()));
    }
    damage.dropDependents(draft);
    Document entries = draft.settle();
    Numbering scenes = byOrder(entries, EntityType.SCENE);
    draft.model().setDefaultScene(defaultScene);
    draft.showScene(shownScene < 0 ? scenes.oldId(0) : shownScene);
    nodes.members.values().forEach(member -> assembly.noteGiven(member.component, member.given));
    assembly.assemble(scenes.oldId(0), row -> nodes.firstLines.getOrDefault(row, 0));
    Document whole = draft.settle();
    Map<EntityType, Numbering> orders = new HashMap<>();
    EntityType.ALL.forEach(type ->
        orders.put(
            type,
            type.equals(EntityType.NODE)
                ? assembly.treeOrder(whole, scenes)
                : byOrder(whole, type)));
    Document document = RowTransfer.reordered(whole, orders);
    ModelCheck.references(document.model());
    ModelCheck.content(document.model());
    Draft fresh = new Draft(document, Selection.EMPTY);
    Regeneration regeneration = new Regeneration(fresh);
    regeneration
        .inOrder()
        .forEach(root -> damage.unlessRefused(document, root, () -> regeneration.update(root)));
    return damage.outcome(fresh.build(), fresh.report().notices());
  }

  /** An unloaded image keeps its row, by which its textures are known to be empty. */
  private static Numbering byOrder(Document document, EntityType type) {
    Ids rows =
        Ids.of(
            IntStream.range(0, document.size(type))
                .filter(row -> document.has(type, row) || type.equals(EntityType.IMAGE))
                .boxed()
                .sorted(
                    Comparator.<Integer>comparingDouble(row -> document.order(type, row))
                        .thenComparing(row -> document.key(type, row), Long::compareUnsigned))
                .mapToInt(row -> row));
    return new Numbering(document.size(type), Selection.of(rows).toBitSet(), rows);
  }

  private final class StoredNaming implements Naming {
    @Override
    public Json name(Kind kind, int row) {
      return Json.of(Keys.text(draft.before().key(EntityType.of(kind), row)));
    }

    @Override
    public int find(Kind kind, JsonCursor name) {
      long key = Keys.parse(name.text());
      if (key == 0) {
        throw name.mustBe("a key of 16 hexadecimal digits");
      }
      return rows(EntityType.of(kind)).row(key);
    }

    @Override
    public Path findFile(JsonCursor name) {
      return folder.resolve(Naming.super.findFile(name)).normalize();
    }

    @Override
    public Blob findBlob(JsonCursor name) {
      return ResultLines.inlined(name.text()).orElseGet(() -> parts.blobs().apply(name.text()));
    }
  }
}
