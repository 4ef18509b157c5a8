package dev.diorama.editor.feature.bake;

import dev.diorama.assets.light.Light;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.spatial.Lights;
import dev.diorama.editor.spatial.World;
import java.util.HashMap;
import java.util.Map;
import org.joml.Matrix4x3d;

/**
 * 64-bit hashes of what a lightmap or a baked lamp depends on. They are stored, so they must never
 * change. One thread may use it, for any worlds.
 */
public final class Signatures {
  /**
   * Numbers are quantized to so many steps a unit, which hides the rounding errors of regrouping
   * nodes.
   */
  private static final double STEPS = 1e4;

  private final Map<Integer, Long> meshes = new HashMap<>();
  private final Matrix4x3d matrix = new Matrix4x3d();
  private final double[] numbers = new double[12];
  private Model model = Model.EMPTY;

  public Signatures() {}

  /** Of a node's triangles and their place in the world. Its materials do not count. */
  public long ofInstance(World world, int node) {
    return mix(
        ofMesh(world.document().model(), world.document().nodes().mesh(node)),
        world.matrix(node, matrix).get(numbers));
  }

  public static long ofLamp(Lights.Placed lamp) {
    Light light = lamp.light();
    long punctual =
        mix(
            light.type().name().hashCode(),
            light.colour().red(),
            light.colour().green(),
            light.colour().blue(),
            light.intensity(),
            light.range(),
            light.innerCone(),
            light.outerCone(),
            lamp.position().x(),
            lamp.position().y(),
            lamp.position().z(),
            lamp.direction().x(),
            lamp.direction().y(),
            lamp.direction().z());
    return light.type() == Light.Type.AREA
        ? mix(
            punctual,
            light.width(),
            light.height(),
            lamp.across().x(),
            lamp.across().y(),
            lamp.across().z())
        : punctual;
  }

  static long mix(long hash, double... values) {
    for (double value : values) {
      // The odd offset keeps round numbers away from the boundaries between steps.
      hash = Keys.derive(hash, (long) Math.floor(value * STEPS + 0.37));
    }
    return hash;
  }

  private long ofMesh(Model next, int mesh) {
    if (!next.tables().equals(model.tables())) {
      meshes.clear();
    }
    model = next;
    return meshes.computeIfAbsent(
        mesh,
        _ -> {
          long hash = 0;
          for (Primitive primitive : next.mesh(mesh)) {
            Geometry geometry = primitive.shape().decode();
            hash = Keys.derive(hash, geometry.indices().length);
            for (int vertex : geometry.indices()) {
              for (int axis = 0; axis < 3; axis++) {
                hash =
                    Keys.scramble(
                        hash + Float.floatToIntBits(geometry.positions()[3 * vertex + axis]));
              }
            }
          }
          return hash;
        });
  }
}
