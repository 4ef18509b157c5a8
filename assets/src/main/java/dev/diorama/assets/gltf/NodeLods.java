package dev.diorama.assets.gltf;

import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.Scene;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.joml.Matrix4x3d;

/**
 * {@code MSFT_lod} on nodes. A lower level is a node in no scene, which a reader draws in place of
 * the node that names it. In a file it has a transform of its own. In a {@link Model} that is
 * relative to the node that names it, so that the level follows when the node is moved or copied.
 */
public final class NodeLods {
  private static final String EXTENSION = "MSFT_lod";

  private NodeLods() {}

  static boolean has(Nodes nodes, int node) {
    return nodes.rest(node).object("extensions").has(EXTENSION);
  }

  /** On the way in, for the levels of these nodes. */
  public static void makeRelative(ModelEditor model, IntPredicate owners) {
    Nodes nodes = model.nodes().build();
    ownersByLevel(nodes, model.scenes(), owners)
        .forEach((level, owner) -> {
          if (nodes.sameTransform(level, owner)) {
            model.nodes().copyTransform(level, Nodes.EMPTY, 0);
          } else {
            model
                .nodes()
                .setLocal(
                    level,
                    nodes
                        .local(owner, new Matrix4x3d())
                        .invert()
                        .mul(nodes.local(level, new Matrix4x3d())));
          }
        });
  }

  /** On the way out. */
  static void makeAbsolute(ModelEditor model) {
    Nodes nodes = model.nodes().build();
    ownersByLevel(nodes, model.scenes(), _ -> true)
        .forEach((level, owner) -> {
          if (nodes.hasTransform(level)) {
            // A glTF node cannot be sheared.
            model
                .nodes()
                .setLocal(
                    level,
                    nodes.local(owner, new Matrix4x3d()).mul(nodes.local(level, new Matrix4x3d())),
                    Float.POSITIVE_INFINITY);
          } else {
            model.nodes().copyTransform(level, nodes, owner);
          }
        });
  }

  /** The levels that lie in no scene, and that one node names whose transform can be undone. */
  private static Map<Integer, Integer> ownersByLevel(
      Nodes nodes, List<Scene> scenes, IntPredicate counts) {
    Map<Integer, Integer> owners = new HashMap<>();
    nodes
        .rests()
        .forEachRow(node -> {
          if (has(nodes, node) && counts.test(node)) {
            JsonObject lod =
                JsonObject.EMPTY.with(
                    EXTENSION, nodes.rest(node).object("extensions").get(EXTENSION));
            References.to(Kind.NODE, Kind.NODE, JsonObject.EMPTY.with("extensions", lod))
                .forEach(level -> owners.merge(level, node, (_, _) -> -1));
          }
        });
    if (owners.isEmpty() || scenes.isEmpty()) {
      return Map.of();
    }
    Set<Integer> levels = Set.copyOf(owners.keySet());
    scenes.forEach(scene -> scene.roots().forEach(owners::remove));
    owners.keySet().removeIf(level -> nodes.parent(level) >= 0);
    owners
        .values()
        .removeIf(owner ->
            owner < 0
                || levels.contains(owner)
                || !nodes.hasTransform(owner)
                || nodes.local(owner, new Matrix4x3d()).determinant() == 0);
    return owners;
  }
}
