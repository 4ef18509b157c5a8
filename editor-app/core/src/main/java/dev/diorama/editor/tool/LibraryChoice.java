package dev.diorama.editor.tool;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.LibraryModel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** What is chosen in the library, as far as the library still has it. */
final class LibraryChoice {
  static final String NO_MODEL = "Choose a model in the library.";

  private final EditSession bench;
  private final OptionValue<List<Integer>> modelIds;
  private final OptionValue<List<Integer>> imageIds;
  private List<LibraryModel> measured = List.of();
  private Vector3dc size = new Vector3d(1);

  LibraryChoice(
      EditSession bench, OptionValue<List<Integer>> modelIds, OptionValue<List<Integer>> imageIds) {
    this.bench = bench;
    this.modelIds = modelIds;
    this.imageIds = imageIds;
  }

  List<LibraryModel> models() {
    Set<Integer> ids = Set.copyOf(modelIds.get());
    return bench.document().library().models().stream()
        .filter(model -> ids.contains(model.id()))
        .toList();
  }

  Optional<LibraryModel> model() {
    return models().stream().findFirst();
  }

  /** Steps through the library at {@code [} and {@code ]}, and says whether it was one of those. */
  boolean type(char key) {
    List<LibraryModel> all = bench.document().library().models();
    if ((key != '[' && key != ']') || all.isEmpty()) {
      return false;
    }
    int next = model().map(now -> all.indexOf(now) + (key == ']' ? 1 : -1)).orElse(0);
    modelIds.set(List.of(all.get(Math.floorMod(next, all.size())).id()));
    return true;
  }

  Optional<Integer> image() {
    return imageIds.get().stream()
        .filter(bench.document().model().table(Kind.IMAGE)::has)
        .findFirst();
  }

  void chooseImage(int image) {
    imageIds.set(List.of(image));
  }

  /** Along each axis, that of the largest chosen model; a metre where they have none. */
  Vector3dc size() {
    List<LibraryModel> models = models();
    if (!models.equals(measured)) {
      measured = models;
      Vector3d largest = new Vector3d();
      models.forEach(model -> largest.max(bounds(model).size()));
      double any = Math.max(largest.x, largest.z) > 0 ? Math.max(largest.x, largest.z) : 1;
      size =
          new Vector3d(largest.x > 0 ? largest.x : any, largest.y, largest.z > 0 ? largest.z : any);
    }
    return size;
  }

  /** Templates are in no scene, so the world has no matrices for them. */
  private Bounds bounds(LibraryModel model) {
    Nodes nodes = bench.document().nodes();
    Map<Integer, Matrix4x3d> places = new HashMap<>();
    nodes.descend(
        Ids.of(model.root()),
        node -> {
          Matrix4x3d local = nodes.local(node, new Matrix4x3d());
          places.put(
              node, places.getOrDefault(nodes.parent(node), new Matrix4x3d()).mul(local, local));
          return true;
        });
    return places.entrySet().stream()
        .map(each ->
            bench.world().meshBounds(nodes.mesh(each.getKey())).transformed(each.getValue()))
        .reduce(Bounds.EMPTY, Bounds::union);
  }
}
