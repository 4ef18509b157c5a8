package dev.diorama.editor.edit;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelMerger;
import dev.diorama.assets.model.References;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.GltfPassthrough;
import dev.diorama.editor.document.LibraryModel;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns model files into the template rows of library models. */
final class Templates {
  private final Draft draft;
  private final ModelMerger merge;

  Templates(Draft draft) {
    this.draft = draft;
    this.merge = new ModelMerger(draft.model());
  }

  /** {@code old} is the model that this one replaces, if any. */
  LibraryModel add(ModelFile file, @Nullable LibraryModel old) {
    Model model = file.model();
    GltfPassthrough baggage = GltfPassthrough.ofImported(model);
    int first = draft.nodes().size();
    Map<Integer, String> images = file.imageHashes();
    // A file whose indices matter needs a row of its own for each material.
    Map<Integer, String> materials = baggage.canShare() ? file.materialHashes() : Map.of();
    ModelMerger.Mapping mapping =
        file.appendTo(
            draft,
            merge,
            baggage,
            old == null
                ? Map.of()
                : Map.of(
                    Kind.IMAGE,
                    standIns(images, old.images()),
                    Kind.MATERIAL,
                    standIns(materials, old.materials())));

    Ids roots = mapping.apply(Kind.NODE, model.roots());
    int root = needsGroup(model) ? draft.nodes().add() : roots.get(0);
    if (needsGroup(model)) {
      draft.nodes().setChildren(root, roots);
    }
    for (int node = first; node < draft.nodes().size(); node++) {
      draft.set(Flag.TEMPLATE, node, true);
    }
    return new LibraryModel(
        old == null ? draft.freeModelId() : old.id(),
        file.name(),
        old == null ? file.category() : old.category(),
        false,
        root,
        file.sources(),
        became(images, mapping.of(Kind.IMAGE)),
        became(materials, mapping.of(Kind.MATERIAL)),
        baggage.mapped(mapping),
        Map.of());
  }

  private static Map<Integer, Integer> standIns(
      Map<Integer, String> hashes, Map<String, Integer> earlier) {
    Map<Integer, Integer> rows = new HashMap<>();
    hashes.forEach((id, hash) -> rows.compute(id, (_, _) -> earlier.get(hash)));
    return rows;
  }

  private static Map<String, Integer> became(Map<Integer, String> hashes, Ids rows) {
    Map<String, Integer> byHash = new HashMap<>();
    hashes.forEach((id, hash) -> byHash.put(hash, rows.get(id)));
    return Map.copyOf(byHash);
  }

  /** A placement's root takes the user's transform, so the file must have no say in it. */
  private static boolean needsGroup(Model model) {
    Ids roots = model.roots();
    if (roots.size() != 1) {
      return true;
    }
    int root = roots.get(0);
    return model.nodes().hasTransform(root)
        || model
            .table(Kind.ANIMATION)
            .ids()
            .mapToObj(id -> model.field(Kind.ANIMATION, id).object())
            .flatMapToInt(json -> References.to(Kind.NODE, Kind.ANIMATION, json).stream())
            .anyMatch(node -> node == root);
  }
}
