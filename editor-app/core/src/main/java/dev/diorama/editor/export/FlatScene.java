package dev.diorama.editor.export;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.ModelExtractor;
import dev.diorama.assets.model.Numbering;
import dev.diorama.assets.model.Scene;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.GltfPassthrough;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.SetFlag;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * A document as a plain model: looks have become materials, each copy has its own skins and
 * animation channels, and the library and all that was deleted are gone.
 *
 * @param numbering leads from the document's nodes to the model's
 * @param cautions sentences about what it could not keep as it was, to be shown before writing
 */
public record FlatScene(Model model, Numbering numbering, List<String> cautions) {
  /** Every scene, without the nodes that are not to be exported. */
  public static FlatScene of(Document project) {
    Document document = exportable(project);
    BitSet nodes = new BitSet();
    for (int node = 0; node < document.nodes().size(); node++) {
      nodes.set(node, document.isLive(node));
    }
    return of(document, nodes, true);
  }

  /** The document as if the nodes that are not to be exported had been deleted. */
  static Document exportable(Document document) {
    Draft draft = new Draft(document, Selection.EMPTY);
    SetFlag.having(document, Flag.NOT_EXPORTED).tops(document.nodes()).forEach(draft::delete);
    return draft.build();
  }

  /** The selected nodes and what is under them, under their ancestors as groups. */
  public static FlatScene of(Document document, Selection selection) {
    return of(document, selection.withDescendants(document), false);
  }

  private static FlatScene of(Document document, BitSet nodes, boolean whole) {
    List<GltfPassthrough> files = files(document, nodes);
    Map<Kind, Ids> spare = new EnumMap<>(Kind.class);
    for (GltfPassthrough file : files) {
      file.spare()
          .forEach((kind, ids) -> {
            if (whole || kind == Kind.ANIMATION) {
              spare.merge(kind, ids, (a, b) -> a.plus(b.stream().toArray()));
            }
          });
    }
    List<GltfPassthrough> pinning = files.stream().filter(GltfPassthrough::isPinned).toList();
    List<String> cautions = new ArrayList<>();
    if (pinning.size() > (whole ? 1 : 0)) {
      cautions.add(
          "Entries will be renumbered, so any indices inside %s may no longer be right."
              .formatted(String.join(", ", RootMerge.unknownExtensions(pinning))));
    }

    ModelEditor model = document.model().edit();
    Copies copies = new Copies();
    LookBaking.apply(document, nodes, model, copies);
    MissingUvs.supply(model);
    SkinAndClipBinding binding = new SkinAndClipBinding(document, nodes, model, copies);
    if (!whole) {
      binding.keepAncestors();
      keepScenesOf(nodes, document, model);
    }
    binding.bindSkins();
    CollisionBaking.apply(document, nodes, model);
    Map<Kind, Ids> pinned =
        whole && !pinning.isEmpty() ? binding.pin(pinning.getFirst().pinned()) : Map.of();
    spare.getOrDefault(Kind.SKIN, Ids.EMPTY).forEach(binding::keepJoints);
    spare.getOrDefault(Kind.ANIMATION, Ids.EMPTY).forEach(binding::bindAnimation);

    model.setRoot(RootMerge.of(files, cautions::add));
    if (whole) {
      settleMadeUpScene(document, model);
    }
    ShearSplit.apply(document, nodes, model);
    Skeletons.mend(nodes, model, binding.rearrangedSkins());

    ModelExtractor extract = ModelExtractor.of(model.build(), nodes, spare, pinned);
    return new FlatScene(extract.model(), extract.nodes(), List.copyOf(cautions));
  }

  /** That of the opened files, and of the library's models that these nodes are copies of. */
  private static List<GltfPassthrough> files(Document document, BitSet nodes) {
    List<GltfPassthrough> files = new ArrayList<>(document.library().opened());
    if (!document.library().models().isEmpty()) {
      BitSet originals = new BitSet();
      nodes.stream().map(document.originals()::get).filter(row -> row >= 0).forEach(originals::set);
      document.library().models().stream()
          .filter(model -> document.subtrees(Ids.of(model.root())).intersects(originals))
          .forEach(model -> files.add(model.baggage()));
    }
    return files;
  }

  /** The shown scene if it has all of these nodes, and else every scene that has some. */
  private static void keepScenesOf(BitSet nodes, Document document, ModelEditor model) {
    List<Scene> scenes = model.scenes();
    Scene shown = scenes.get(document.scene());
    if (shown.roots().stream().filter(nodes::get).count() == document.nodes().tops(nodes).size()) {
      scenes.clear();
      scenes.add(shown);
    } else {
      scenes.removeIf(scene -> scene.roots().stream().noneMatch(nodes::get));
    }
    model.setDefaultScene(scenes.isEmpty() ? -1 : 0);
  }

  /** One that was made up to show a file without scenes goes out once the user has added to it. */
  private static void settleMadeUpScene(Document document, ModelEditor model) {
    if (document.library().opened().getFirst().sceneless()) {
      if (document.copiedOriginals().isEmpty() && document.library().opened().size() == 1) {
        model.scenes().clear();
      } else {
        model.setDefaultScene(0);
      }
    }
  }
}
