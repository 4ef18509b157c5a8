package dev.diorama.editor.export.godot;

import dev.diorama.assets.Blob;
import dev.diorama.assets.DiskCache;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.LodCache;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.FlatScene;
import dev.diorama.editor.export.PreparedExport;
import dev.diorama.editor.feature.bake.Bake;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * An export as a Godot scene: a {@code .tscn}, and beside it a folder of the resources that it
 * refers to.
 */
public final class GodotSceneExport {
  /** On the root. Godot keeps it when it saves the scene. */
  private static final String OURS = "metadata/exported_by_diorama";

  private final ResourceFolder folder = new ResourceFolder();
  private final SceneNode level;

  private GodotSceneExport(
      SceneSource source,
      Map<Integer, Integer> prefabs,
      LodCache lods,
      Consumer<String> warnings,
      Progress progress) {
    SceneTreeBuilder builder = new SceneTreeBuilder(source, folder, warnings);
    level = builder.build(lods, progress);
    extractPrefabs(source, prefabs, builder);
    level
        .add("WorldEnvironment", "WorldEnvironment")
        .set("environment", SceneEnvironment.of(source.document, folder, warnings));
    level.set(OURS, GodotValue.TRUE);
  }

  /**
   * Moves each prefab's unchanged copy out of the level, into a scene file of its own, and turns
   * the other copies into instances of that.
   *
   * @param prefabs by a prefab's root in the library, the row of its unchanged copy
   */
  private void extractPrefabs(
      SceneSource source, Map<Integer, Integer> prefabs, SceneTreeBuilder builder) {
    Map<Integer, GodotValue.External> files = new HashMap<>();
    Map<Integer, SceneNode> scenes = new HashMap<>();
    prefabs.forEach((prefab, row) -> {
      SceneNode scene = builder.nodeOf(source.nodeOf(row));
      if (scene != null && level.children.remove(scene) && scene.instance == null) {
        String name = source.document.library().require(prefab).name();
        scenes.put(prefab, scene);
        files.put(
            prefab,
            folder.add(
                "PackedScene",
                "prefabs",
                new ResourceFolder.NewFile(
                    name, false, "tscn", TextResource.scene(scene.renamed(name), ".."))));
      }
    });
    // Inner copies are later in the tree, and an outer one must be compared while they are still
    // whole.
    source
        .model
        .nodes()
        .descend(
            source.model.roots(),
            node -> {
              SceneNode copy = builder.nodeOf(node);
              SceneNode scene = scenes.get(source.prefab(node));
              if (copy != null && scene != null && !copy.equals(scene)) {
                PrefabScenes.instantiate(
                    copy, scene, Objects.requireNonNull(files.get(source.prefab(node))));
              }
              return copy != null;
            });
  }

  /** Does all but the writing. Call it from a worker. */
  public static PreparedExport prepare(Export export, DiskCache cache, Progress progress) {
    // Each prefab is placed once more, unchanged, for extractPrefabs to make its scene from.
    Document document = export.document();
    Draft draft = new Draft(document, Selection.EMPTY);
    BitSet used = placedModels(export);
    Map<Integer, Integer> prefabs = new LinkedHashMap<>();
    for (LibraryModel prefab :
        document.library().models().stream()
            .filter(model -> model.isPrefab() && used.get(model.root()))
            .toList()) {
      int row = draft.placer().place(prefab.root());
      draft.rename(row, "prefab " + Keys.text(document.key(prefab.root())) + " itself");
      draft.attach(row, -1);
      prefabs.put(prefab.root(), row);
    }
    Ids groups =
        export.groups().isEmpty()
            ? Ids.EMPTY
            : export.groups().plus(prefabs.values().stream().mapToInt(row -> row).toArray());
    Export whole = new Export(draft.build(), groups, export.format(), export.options());
    List<String> warnings = new ArrayList<>();
    SceneSource source = new SceneSource(whole.document(), whole.flatten(warnings));
    if (document.model().scenes().size() > 1) {
      warnings.add(DefaultScene.CAUTION);
    }
    if (Bake.of(document) != null) {
      warnings.add(
          "The baked light is left out: Godot lights the scene live, or bakes it with a LightmapGI of its own.");
    }
    GodotSceneExport scene =
        new GodotSceneExport(source, prefabs, new LodCache(cache), warnings::add, progress);
    return new PreparedExport(
        source.model, export.format(), scene::write, warnings.stream().distinct().toList());
  }

  private void write(Path file, Progress progress) {
    String existing = Files.isRegularFile(file) ? Blob.read(file).text() : "";
    if (!existing.isEmpty() && !existing.contains(OURS)) {
      throw new Refusal(
          "%s is not a scene that Diorama exported, so it is left as it is. Export under another name, or remove it first."
              .formatted(file));
    }
    String name = FileNames.stem(file);
    String data = name + "_data";
    folder.write(
        file.toAbsolutePath().resolveSibling(data),
        () -> ResourceFolder.writeIfChanged(file, TextResource.scene(level.renamed(name), data)),
        progress);
  }

  /** The roots of the library's models that go out. */
  private static BitSet placedModels(Export export) {
    Document document = FlatScene.exportable(export.document());
    Ids roots =
        export.groups().isEmpty()
            ? document.roots()
            : Ids.of(export.groups().stream().filter(group -> group >= 0));
    return document.subtrees(roots).stream()
        .map(document::placedModel)
        .filter(model -> model >= 0)
        .collect(BitSet::new, BitSet::set, BitSet::or);
  }
}
