package dev.diorama.editor.export;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.ModelExtractor;
import dev.diorama.assets.model.Scene;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.GltfPassthrough;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Runs the passes that make a {@link FlatScene}, in their order. It serves once. */
final class Flattener {
  private final Document document;
  private final BitSet exported;
  private final FlatScene.Coverage coverage;
  private final List<GltfPassthrough> files;
  private final ModelEditor model;
  private final CopyTable copies = new CopyTable();
  private final ExportedNodes nodes;
  private final SkinBinding skins;
  private final List<String> warnings = new ArrayList<>();

  Flattener(Document document, BitSet exported, FlatScene.Coverage coverage) {
    this.document = document;
    this.exported = exported;
    this.coverage = coverage;
    files = passthroughs(document, exported);
    model = document.model().edit();
    nodes = new ExportedNodes(document, exported, model, copies);
    skins = new SkinBinding(document.model(), nodes, model);
  }

  FlatScene flatten() {
    LookBaker.apply(document, exported, model, copies);
    UvGenerator.supply(model);
    if (coverage == FlatScene.Coverage.EVERYTHING) {
      resolveSceneless();
    } else {
      nodes.keepAncestors();
      keepScenesOfSelection();
    }
    nodes.bindNodeReferences();
    skins.bindNodes();
    CollisionBaking.apply(document, exported, model);

    Map<Integer, Integer> firstCopies =
        files.stream().anyMatch(GltfPassthrough::isPinned) ? nodes.firstCopies() : Map.of();
    Map<Kind, Ids> spare = bindSpare(firstCopies);
    Map<Kind, Ids> pinned = pin(firstCopies);

    ShearSplit.apply(document, exported, model);
    CopyTable proxyJoints = SkeletonRepair.apply(exported, model, skins.bound(!anyReparented()));
    spare
        .getOrDefault(Kind.ANIMATION, Ids.EMPTY)
        .forEach(new AnimationBinding(document.model(), nodes, copies, proxyJoints, model)::bind);
    model.setRoot(RootMerge.of(BehaviorGraphMerge.rootsOf(files, model), warnings::add));

    ModelExtractor extract = ModelExtractor.of(model.build(), exported, spare, pinned);
    return new FlatScene(extract.model(), extract.nodes(), List.copyOf(warnings));
  }

  /** Those of the opened files, and of the library's models that these nodes are copies of. */
  private static List<GltfPassthrough> passthroughs(Document document, BitSet nodes) {
    List<GltfPassthrough> files = new ArrayList<>(document.library().opened());
    if (!document.library().models().isEmpty()) {
      BitSet originals = new BitSet();
      document
          .originals()
          .forEachRow(node -> {
            if (nodes.get(node)) {
              originals.set(document.originals().get(node));
            }
          });
      BitSet used = document.nodes().withAncestors(originals);
      document.library().models().stream()
          .filter(model -> used.get(model.root()))
          .forEach(model -> files.add(model.passthrough()));
    }
    return files;
  }

  private boolean anyReparented() {
    return document.model().size(Kind.SKIN) > 0
        && exported.stream().anyMatch(node -> document.is(Flag.REPARENTED, node));
  }

  /**
   * The entries that go out although no node uses them. A library model's name its first placement.
   */
  private Map<Kind, Ids> bindSpare(Map<Integer, Integer> firstCopies) {
    Map<Kind, IntList> spare = new EnumMap<>(Kind.class);
    for (GltfPassthrough file : files) {
      // An unknown extension may name what nothing else uses.
      boolean keepsAll = coverage == FlatScene.Coverage.EVERYTHING || file.isPinned();
      int placement = firstPlacement(file, firstCopies);
      file.spare()
          .forEach((kind, ids) -> {
            if (keepsAll || GltfPassthrough.ALWAYS_SPARE.contains(kind)) {
              IntList list = spare.computeIfAbsent(kind, _ -> new IntList());
              ids.stream()
                  .filter(id -> id >= 0)
                  .forEach(id -> list.add(bindSpare(kind, id, placement)));
            }
          });
    }
    Map<Kind, Ids> lists = new EnumMap<>(Kind.class);
    spare.forEach((kind, ids) -> lists.put(kind, ids.toIds()));
    return lists;
  }

  private int bindSpare(Kind kind, int id, int placement) {
    if (kind == Kind.BEHAVIOR_GRAPH && document.model().table(kind).has(id)) {
      model.set(
          kind,
          id,
          document
              .model()
              .table(kind)
              .get(id)
              .renumbered(
                  kind,
                  (target, node) ->
                      target == Kind.NODE ? nodes.keep(nodes.counterpart(node, placement)) : node));
    }
    return kind == Kind.SKIN ? skins.bind(id, placement) : id;
  }

  /** -1 for an opened file, and for one that is not pinned. */
  private int firstPlacement(GltfPassthrough file, Map<Integer, Integer> firstCopies) {
    return file.pinned().getOrDefault(Kind.NODE, Ids.EMPTY).stream()
        .map(row -> firstCopies.getOrDefault(row, -1))
        .filter(copy -> copy >= 0)
        .map(nodes::placement)
        .findFirst()
        .orElse(-1);
  }

  /**
   * The first pinned file's rows, with its first placement's nodes and skins in those of a
   * template.
   */
  private Map<Kind, Ids> pin(Map<Integer, Integer> firstCopies) {
    List<GltfPassthrough> pinning = files.stream().filter(GltfPassthrough::isPinned).toList();
    if (pinning.isEmpty()) {
      return Map.of();
    }
    if (pinning.size() > 1) {
      warnings.add(
          "Entries will be renumbered, so any indices inside %s may no longer be right."
              .formatted(
                  String.join(
                      ", ", RootMerge.unknownExtensions(pinning.subList(1, pinning.size())))));
    }
    int placement = firstPlacement(pinning.getFirst(), firstCopies);
    return pinning
        .getFirst()
        .mapped((kind, ids) ->
            switch (kind) {
              case NODE -> Ids.of(ids.stream().map(node -> firstCopies.getOrDefault(node, node)));
              case SKIN -> Ids.of(ids.stream().map(skin -> skins.find(skin, placement)));
              default -> ids;
            })
        .pinned();
  }

  /** The shown scene if it has all of the selection, and else every scene that has some. */
  private void keepScenesOfSelection() {
    List<Scene> scenes = model.scenes();
    Scene shown = scenes.get(document.scene());
    if (shown.roots().stream().filter(exported::get).count()
        == document.nodes().tops(exported).size()) {
      scenes.clear();
      scenes.add(shown);
    } else {
      scenes.removeIf(scene -> scene.roots().stream().noneMatch(exported::get));
    }
    model.setDefaultScene(scenes.isEmpty() ? -1 : 0);
  }

  /** A scene that was made up to show a file without any goes out once the user has added to it. */
  private void resolveSceneless() {
    if (document.library().opened().getFirst().sceneless()) {
      if (document.copiedOriginals().isEmpty() && document.library().opened().size() == 1) {
        model.scenes().clear();
      } else {
        model.setDefaultScene(0);
      }
    }
  }
}
