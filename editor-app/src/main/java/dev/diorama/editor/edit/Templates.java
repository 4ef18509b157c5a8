package dev.diorama.editor.edit;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Merge;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.References;
import dev.diorama.editor.document.Baggage;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.LibraryModel;
import java.util.HashMap;
import java.util.Map;

/** Turns model files into the template rows of library models. */
final class Templates {
  private final Draft draft;
  private final Merge merge;

  Templates(Draft draft) {
    this.draft = draft;
    this.merge = new Merge(draft.model());
  }

  /** {@code earlier} is {@link LibraryModel#images} of the model that this one replaces. */
  LibraryModel add(int id, String category, ModelFile file, Map<String, Integer> earlier) {
    Model model = file.model();
    Baggage baggage = Baggage.ofImported(model);
    int first = draft.nodes().size();
    Map<Integer, String> hashes = file.imageHashes();
    Map<Integer, Integer> standIns = new HashMap<>();
    hashes.forEach((image, hash) -> {
      if (draft.model().get(Kind.IMAGE, earlier.getOrDefault(hash, -1)) != null) {
        standIns.put(image, earlier.get(hash));
      }
    });
    Merge.Mapping mapping = file.appendTo(draft, merge, baggage, standIns);
    Map<String, Integer> images = new HashMap<>();
    hashes.forEach((image, hash) -> images.put(hash, mapping.apply(Kind.IMAGE, image)));

    Ids roots = mapping.apply(Kind.NODE, model.roots());
    int root = needsGroup(model) ? draft.nodes().add() : roots.get(0);
    if (needsGroup(model)) {
      draft.nodes().setChildren(root, roots);
    }
    for (int node = first; node < draft.nodes().size(); node++) {
      draft.addFlag(node, Document.TEMPLATE);
    }
    return new LibraryModel(
        id,
        file.name(),
        category,
        root,
        file.sources(),
        Map.copyOf(images),
        baggage.mapped(mapping));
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
