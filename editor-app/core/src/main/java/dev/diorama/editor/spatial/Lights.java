package dev.diorama.editor.spatial;

import dev.diorama.assets.light.Light;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The nodes of a world that are shown and have a light. Each call updates the last one's result, at
 * a cost that goes by what changed and by the number of lights.
 */
public final class Lights {
  /**
   * A light in the world. Its direction, and that of its width, are of unit length and square to
   * each other.
   */
  public record Placed(
      int node, Light light, Vector3dc position, Vector3dc direction, Vector3dc across) {
    public static Placed of(World world, int node, Light light) {
      Matrix4x3d matrix = world.matrix(node, new Matrix4x3d());
      Vector3d direction = matrix.transformDirection(new Vector3d(0, 0, -1)).normalize();
      if (!direction.isFinite()) {
        direction.set(0, 0, -1);
      }
      Vector3d across = matrix.transformDirection(new Vector3d(1, 0, 0));
      across.fma(-across.dot(direction), direction).normalize();
      return new Placed(
          node,
          light,
          matrix.getTranslation(new Vector3d()),
          direction,
          across.isFinite()
              ? across
              : across
                  .set(1, 0, 0)
                  .rotate(new Quaterniond().rotationTo(new Vector3d(0, 0, -1), direction)));
    }

    /** The direction of its height. */
    public Vector3d up() {
      return across.cross(direction, new Vector3d());
    }
  }

  private final BitSet holders = new BitSet();
  private final Map<Integer, Light> read = new HashMap<>();
  private Model model = Model.EMPTY;

  public Lights() {}

  /** In the order of their nodes. */
  public List<Placed> in(World world) {
    Model next = world.document().model();
    Nodes nodes = next.nodes();
    model
        .nodes()
        .rests()
        .forEachChange(
            nodes.rests(),
            rest -> Light.idIn(rest) >= 0,
            node -> holders.set(node, Light.idIn(nodes.rest(node)) >= 0));
    model.table(Kind.LIGHT).entries().forEachChange(next.table(Kind.LIGHT).entries(), read::remove);
    model = next;
    return holders.stream()
        .filter(world::isShown)
        .mapToObj(node -> place(world, node))
        .filter(placed -> placed.position().isFinite())
        .toList();
  }

  private Placed place(World world, int node) {
    return Placed.of(
        world,
        node,
        read.computeIfAbsent(
            Light.idIn(model.nodes().rest(node)), id -> Light.of(model.field(Kind.LIGHT, id))));
  }
}
