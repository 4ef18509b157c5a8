package dev.diorama.editor.project;

import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.gltf.NodeLods;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.CarriedReferences;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.References;
import dev.diorama.editor.document.GltfPassthrough;
import dev.diorama.editor.document.Selection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * Migrates the glTF extensions in projects of formats 1 and 2. To those, every carried extension
 * was unknown: its lists lay in a passthrough's root, and its indices were still the file's own,
 * which only {@link GltfPassthrough#pinned} leads from.
 */
final class PassthroughMigration {
  /**
   * The migrated parts of a project.
   *
   * @param passthroughs those of the opened files, and then those of the library's models
   * @param nodeJson for each of them, what has become of the JSON of its file's nodes. It serves
   *     for such JSON as is kept outside the model.
   */
  record Result(
      Model model, List<GltfPassthrough> passthroughs, List<UnaryOperator<JsonObject>> nodeJson) {}

  private final Model before;
  private final ModelEditor model;
  private final GltfPassthrough file;
  private final boolean opened;

  /** By kind, the row of each of the file's indices. */
  private final Map<Kind, Ids> rows = new EnumMap<>(Kind.class);

  private final Set<Integer> liftedViews = new HashSet<>();

  private PassthroughMigration(
      Model before, ModelEditor model, GltfPassthrough file, boolean opened) {
    this.opened = opened;
    this.before = before;
    this.model = model;
    this.file = file;
    rows.putAll(file.pinned());
  }

  /**
   * Moves the lists into tables, and turns the indices into ids. Call it once, on rows as the
   * project stored them.
   *
   * @param opened the passthroughs of the opened files
   * @param imported those of the library's models
   * @param originals leads from a node to the row of a file that it is a copy of, or to -1
   */
  static Result apply(
      Model model,
      List<GltfPassthrough> opened,
      List<GltfPassthrough> imported,
      IntUnaryOperator originals) {
    ModelEditor editor = model.edit();
    List<PassthroughMigration> files = new ArrayList<>();
    opened.forEach(file -> files.add(new PassthroughMigration(model, editor, file, true)));
    imported.forEach(file -> files.add(new PassthroughMigration(model, editor, file, false)));
    files.forEach(PassthroughMigration::liftLists);
    files.forEach(PassthroughMigration::renumberEntries);
    renumberNodes(files, model, editor, originals);
    // Where files were joined, the scene has the extensions of the first that had any.
    References.Renumbering ofFirst =
        (kind, index) ->
            files.stream()
                .filter(each -> each.rows.containsKey(kind))
                .findFirst()
                .map(each -> each.row(kind, index))
                .orElse(-1);
    editor.scenes().replaceAll(scene -> scene.renumbered(ofFirst));
    // No export reads this root, which is the first file's.
    editor.setRoot(JsonObject.EMPTY);
    CarriedReferences.removeDangling(editor, _ -> {});
    Model migrated = editor.build();
    return new Result(
        migrated,
        files.stream().map(each -> each.passthrough(migrated)).toList(),
        files.stream().<UnaryOperator<JsonObject>>map(each -> each::nodeJson).toList());
  }

  private int row(Kind kind, int index) {
    Ids ids = rows.getOrDefault(kind, Ids.EMPTY);
    return index < ids.size() ? ids.get(index) : -1;
  }

  private void liftLists() {
    for (Kind kind : Kind.TABLES) {
      if (kind.isCarried() && file.root().at(kind.path()) instanceof Json.Array(List<Json> items)) {
        rows.put(
            kind,
            Ids.of(
                items.stream()
                    .mapToInt(item ->
                        model.add(
                            kind,
                            entry(
                                kind,
                                item instanceof JsonObject json ? json : JsonObject.EMPTY)))));
      }
    }
  }

  /** A file's bytes move from their buffer view into its entry. */
  private Entry entry(Kind kind, JsonObject json) {
    if (Kind.FILES.contains(kind)
        && json.get("bufferView") instanceof Json.Numeral index
        && index.value() >= 0) {
      int row = row(Kind.VIEW, (int) index.value());
      Entry view = before.table(Kind.VIEW).entries().get(row);
      liftedViews.add(row);
      return new Entry(json.without("bufferView"), view == null ? null : view.bytes());
    }
    return new Entry(json);
  }

  private void renumberEntries() {
    rows.forEach((kind, ids) ->
        ids.stream()
            .distinct()
            .forEach(id -> {
              Entry entry = model.get(kind, id);
              if (entry != null) {
                model.set(
                    kind,
                    id,
                    entry.with(CarriedReferences.renumber(kind, entry.json(), this::row)));
              }
            }));
  }

  private JsonObject nodeJson(JsonObject rest) {
    return file.isPinned() ? CarriedReferences.renumber(Kind.NODE, rest, this::row) : rest;
  }

  private static void renumberNodes(
      List<PassthroughMigration> files,
      Model model,
      ModelEditor editor,
      IntUnaryOperator originals) {
    Map<Integer, Function<JsonObject, JsonObject>> byFileRow = new HashMap<>();
    for (PassthroughMigration each : files) {
      IdentityMemo<JsonObject, JsonObject> renumbering = new IdentityMemo<>(each::nodeJson);
      each.rows.getOrDefault(Kind.NODE, Ids.EMPTY).stream()
          .filter(node -> node >= 0)
          .forEach(node -> byFileRow.put(node, renumbering));
    }
    Nodes nodes = model.nodes();
    nodes
        .rests()
        .forEachRow(node -> {
          var renumbering =
              byFileRow.get(byFileRow.containsKey(node) ? node : originals.applyAsInt(node));
          if (renumbering != null) {
            editor.nodes().setRest(node, renumbering.apply(nodes.rest(node)));
          }
        });
    NodeLods.makeRelative(editor, byFileRow::containsKey);
  }

  private GltfPassthrough passthrough(Model migrated) {
    if (!file.isPinned()) {
      return file;
    }
    JsonObject root = file.root();

    for (Kind kind : Kind.TABLES) {
      if (kind.isCarried()) {
        root = root.withAt(kind.path(), null);
      }
    }

    References.Renumbering toRow = this::row;
    boolean pins =
        !Extensions.declared(root, Extensions.USED).stream().allMatch(Extensions::isKnown);
    BitSet nodes =
        Selection.of(rows.getOrDefault(Kind.NODE, Ids.EMPTY).mapped(node -> node)).toBitSet();
    Map<Kind, Ids> spare = GltfPassthrough.spare(migrated, nodes, rows, opened || pins);
    // What the user has deleted from an opened file is unused too, and must not stay for that.
    if (opened) {
      spare.keySet().removeIf(kind -> !kind.isCarried());
      spare.putAll(file.spare());
    }
    spare.computeIfPresent(
        Kind.VIEW,
        (_, views) -> Ids.of(views.stream().filter(view -> !liftedViews.contains(view))));
    return GltfPassthrough.of(
        References.rewriteRoot(JsonCursor.of("", root), toRow.asRewriting()),
        spare,
        pins ? rows : Map.of(),
        file.sceneless());
  }
}
