package dev.diorama.editor.feature.gameplay;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.gameplay.Collision.Fit;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.SceneIndex;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** The collision shapes that are worth drawing: the active node's, then the nearest in view. */
public final class NearBodies {
  private static final int MAX_SHOWN = 2_000;
  private static final int WIRES = 30_000;
  private static final int WIRES_EACH = 1_000;

  private Map<CollisionBody, List<WireEdge>> known = Map.of();
  private Table meshes = Table.EMPTY;

  public NearBodies() {}

  /** By the node in whose space they lie, each shape's edges. One thread at a time may call it. */
  public Map<Integer, List<WireEdge>> find(SceneIndex index, Selection selection, Projection view) {
    Document document = index.world().document();
    Collisions collisions = new Collisions(document);
    if (!collisions.areUsed()) {
      return Map.of();
    }
    // Mesh ids are reused after an undo, so the cache lasts only as long as the mesh table.
    Map<CollisionBody, List<WireEdge>> earlier =
        meshes.equals(document.model().table(Kind.MESH)) ? known : Map.of();
    meshes = document.model().table(Kind.MESH);
    known = new HashMap<>();
    IntStream active =
        selection.isEmpty()
            ? IntStream.empty()
            : Selection.of(selection.active()).withDescendants(document).stream()
                .filter(node -> document.nodes().mesh(node) >= 0 && index.world().isShown(node))
                .limit(MAX_SHOWN / 10);
    IntStream near =
        index.nearest(view, MAX_SHOWN, node -> collisions.of(node) != Fit.NONE).stream()
            .filter(node -> !isCovered(index, node, view));
    Map<Integer, List<WireEdge>> found = new LinkedHashMap<>();
    int wires = 0;
    for (int node : IntStream.concat(active, near).toArray()) {
      Collision collision = collisions.of(node);
      int owner = collision == Fit.MESH ? node : collisions.holder(node);
      if (collision != Fit.NONE && wires < WIRES && !found.containsKey(owner)) {
        List<WireEdge> edges =
            known.computeIfAbsent(
                collisions.body(owner, collision, index.world().atRest()::meshPlace),
                body ->
                    earlier.containsKey(body)
                        ? earlier.get(body)
                        : WireEdge.of(body.shell(document.model()), WIRES_EACH));
        found.put(owner, edges);
        wires += edges.size();
      }
    }
    return found;
  }

  /** A rough occlusion test, since the lines are drawn with no depth test. */
  private static boolean isCovered(SceneIndex index, int node, Projection view) {
    Bounds box = index.world().bounds(node);
    Vector3d middle = box.centre();
    // Two rays say too little of what fills the view, such as the ground.
    return view.depth(middle) > 2 * box.size().length()
        && Stream.of(middle, box.centre().setComponent(1, box.maxY()))
            .allMatch(point ->
                index
                    .pick(view.ray(view.project(point).x, view.project(point).y))
                    .filter(
                        hit -> hit.node() != node && view.depth(hit.point()) < view.depth(point))
                    .isPresent());
  }
}
