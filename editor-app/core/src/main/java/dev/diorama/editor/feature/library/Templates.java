package dev.diorama.editor.feature.library;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.image.Image;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelMerger;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.document.Defaults;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.GltfComponents;
import dev.diorama.editor.document.GltfPassthrough;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.ModelDefinition;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.spatial.World;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Turns model files into the template rows of library models. */
final class Templates {
  private final Draft draft;
  private final ModelMerger merger;
  private int added;

  /** A file's rows in the draft, with the root that a placement copies. */
  private record Appended(
      int first, int root, ModelDefinition definition, GltfPassthrough passthrough) {}

  Templates(Draft draft) {
    this.draft = draft;
    this.merger = new ModelMerger(draft.model());
  }

  void add(ModelFile file) {
    Appended model = append(file, file.category(), Map.of());
    Library.DEFINITION.set(draft, model.root(), model.definition());
    Library.IMPORTED.set(draft, model.root(), model.passthrough());
    Library.placeLast(draft, model.root(), added++);
  }

  /**
   * Changes a template in place: a row that has a match in the file keeps its key, and the defaults
   * that the user gave it. New rows' keys follow from the file, so that two branches which reload
   * it agree.
   */
  void replace(LibraryModel old, ModelFile file) {
    Document before = draft.build();
    Appended fresh = append(file, old.category(), reusedRows(before, old, file));
    Keys keys =
        Keys.startingAt(
            before.key(old.root()) + file.sources().stream().map(Source::hash).toList().hashCode());
    draft.numberRows(_ -> keys);
    Document both = draft.build();
    Map<Integer, Integer> matches = PartMatcher.match(World.of(both), old.root(), fresh.root());
    References.Renumbering toMatches =
        (kind, row) -> kind == Kind.NODE ? matches.getOrDefault(row, row) : row;
    for (Kind kind : Kind.TABLES) {
      Table table = both.model().table(kind);
      table
          .ids()
          .filter(id -> id >= before.model().size(kind))
          .forEach(id -> draft.model().set(kind, id, table.get(id).renumbered(kind, toMatches)));
    }
    Set<Integer> survivors = Set.copyOf(matches.values());
    both.nodes()
        .descend(
            Ids.of(old.root()),
            row -> {
              draft.set(Flag.DELETED, row, !survivors.contains(row));
              draft
                  .nodes()
                  .setChildren(
                      row,
                      Ids.of(
                          both.nodes().children(row).stream()
                              .filter(child -> !survivors.contains(child))));
              return true;
            });
    for (int row = fresh.first(); row < both.nodes().size(); row++) {
      updateRow(both, row, matches.getOrDefault(row, row), toMatches);
    }
    MaterialMerge.apply(draft, both, old.definition(), fresh.definition());
    Library.DEFINITION.set(draft, old.root(), fresh.definition());
    Library.IMPORTED.set(
        draft, old.root(), Library.IMPORTED.type().renumbered(fresh.passthrough(), toMatches));
  }

  /**
   * Copies the file's new {@code row} into the template's {@code target}, keeping the user's
   * defaults. If they are different rows, the new one is then deleted.
   */
  private void updateRow(Document both, int row, int target, References.Renumbering toMatches) {
    JsonObject members = References.renumber(Kind.NODE, both.nodes().rest(row), toMatches);
    JsonObject asRead = Library.AS_READ.get(both, target);
    draft
        .nodes()
        .setRest(
            target,
            asRead == null
                ? members
                : Defaults.following(asRead, members).apply(both.nodes().rest(target)));
    Library.AS_READ.set(draft, target, asRead == null ? null : members);
    Ids retired = target == row ? Ids.EMPTY : draft.nodes().children(target);
    draft.nodes().setChildren(row, Ids.EMPTY);
    int[] children =
        both.nodes().children(row).stream()
            .map(child -> toMatches.apply(Kind.NODE, child))
            .toArray();
    draft.setChildren(target, Ids.of(children).plus(retired.stream().toArray()));
    if (target != row) {
      GltfComponents.NAME.copy(draft, target, both, row);
      draft.nodes().copyTransform(target, both.nodes(), row);
      draft.nodes().setMesh(target, both.nodes().mesh(row));
      draft.set(Flag.DELETED, row, true);
    }
  }

  private Appended append(
      ModelFile file, String category, Map<Kind, Map<Integer, Integer>> reusedRows) {
    Model model = file.model();
    GltfPassthrough passthrough = GltfPassthrough.ofImported(model);
    int first = draft.nodes().size();
    Table images = draft.model().build().table(Kind.IMAGE);
    ModelMerger.Mapping mapping = merger.append(model, passthrough.canShare(), reusedRows);
    file.imageSources()
        .forEach((image, source) -> {
          if (!images.has(mapping.apply(Kind.IMAGE, image))) {
            Library.IMAGE_SOURCE.set(draft, mapping.apply(Kind.IMAGE, image), source);
          }
        });
    Ids roots = mapping.apply(Kind.NODE, model.roots());
    boolean needsGroup = needsGroup(model);
    int root = needsGroup ? draft.nodes().add() : roots.get(0);
    if (needsGroup) {
      draft.nodes().setChildren(root, roots);
    }
    IntStream.range(first, draft.nodes().size())
        .forEach(node -> draft.set(Flag.TEMPLATE, node, true));
    draft.orderChildren(first);
    Map<Integer, String> hashes = new TreeMap<>(file.imageHashes());
    reusedRows
        .getOrDefault(Kind.IMAGE, Map.of())
        .forEach((image, row) ->
            hashes.computeIfAbsent(
                image, _ -> Objects.requireNonNull(images.get(row).bytes()).hash()));
    // A file whose indices matter needs a row of its own for each material.
    Map<Integer, String> materials =
        new TreeMap<>(passthrough.canShare() ? file.materialHashes(hashes) : Map.of());
    var definition =
        new ModelDefinition(
            file.name(),
            category,
            false,
            file.sources(),
            hashes.entrySet().stream()
                .map(each ->
                    new ModelDefinition.ReadImage(
                        each.getValue(), mapping.apply(Kind.IMAGE, each.getKey())))
                .distinct()
                .toList(),
            materials.entrySet().stream()
                .map(each ->
                    new ModelDefinition.ReadMaterial(
                        each.getValue(), mapping.apply(Kind.MATERIAL, each.getKey())))
                .distinct()
                .toList());
    return new Appended(first, root, definition, passthrough.mapped(mapping));
  }

  /**
   * The rows that the model's unchanged images and materials have. An image whose file has gone
   * keeps its row too.
   */
  private static Map<Kind, Map<Integer, Integer>> reusedRows(
      Document document, LibraryModel old, ModelFile file) {
    Map<Integer, String> hashes = new HashMap<>(file.imageHashes());
    Map<Integer, Integer> images = new HashMap<>();
    for (ModelDefinition.ReadImage held : old.definition().images()) {
      for (int id = 0; id < file.model().size(Kind.IMAGE) && held.row() >= 0; id++) {
        Image image = file.model().image(id);
        boolean isGone =
            image.bytes() == null
                && document.has(EntityType.IMAGE, held.row())
                && document.model().image(held.row()).bytes() != null
                && document.model().image(held.row()).uri().equals(image.uri());
        if (isGone || held.hash().equals(hashes.get(id))) {
          images.put(id, held.row());
          hashes.put(id, held.hash());
        }
      }
    }
    Map<String, Integer> held = new HashMap<>();
    old.definition().materials().stream()
        .filter(each -> each.row() >= 0)
        .forEach(each -> held.put(each.hash(), each.row()));
    Map<Integer, Integer> materials = new HashMap<>();
    file.materialHashes(hashes)
        .forEach((id, hash) -> materials.compute(id, (_, _) -> held.get(hash)));
    return Map.of(
        Kind.IMAGE,
        images,
        Kind.MATERIAL,
        GltfPassthrough.ofImported(file.model()).canShare() ? materials : Map.of());
  }

  /**
   * A placement's root takes the user's transform. So a file gets a group as its root unless it has
   * a single root that is neither transformed nor animated.
   */
  private static boolean needsGroup(Model model) {
    Ids roots = model.roots();
    return roots.size() != 1
        || model.nodes().hasTransform(roots.get(0))
        || model.namedBy(Kind.ANIMATION).get(roots.get(0));
  }
}
