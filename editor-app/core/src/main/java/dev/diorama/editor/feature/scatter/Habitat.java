package dev.diorama.editor.feature.scatter;

import dev.diorama.editor.feature.recipe.InputMeshes;
import dev.diorama.editor.feature.terrain.Layer;
import dev.diorama.editor.feature.terrain.Noise;
import dev.diorama.editor.value.Doc;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Where in its area a scatter's instances are found, and how thickly. */
public record Habitat(
    @Doc(
            value = "The gentlest ground that gets any.",
            unit = "°",
            min = 0,
            max = 90,
            step = 0.5,
            otherwise = "0")
        double minSlope,
    @Doc(
            value = "The least height in the world that gets any.",
            unit = "m",
            step = 0.1,
            otherwise = "-10000")
        double minAltitude,
    @Doc(value = "The greatest.", unit = "m", step = 0.1, otherwise = "10000") double maxAltitude,
    @Doc(
            value =
                "On a terrain, they stand only where the layer of this number shows. With 0, on all.",
            label = "Layer (0: any)",
            min = 0,
            max = Layer.MAX_COUNT,
            otherwise = "0")
        int layer,
    @Doc(
            value = "From 0, even, to 1, in clumps with clearings between them.",
            min = 0,
            max = 1,
            step = 0.005,
            otherwise = "0")
        double clumping,
    @Doc(
            value = "About how far across a clump is.",
            unit = "m",
            min = 0.01,
            step = 0.1,
            otherwise = "30")
        double clumpSize,
    @Doc(
            value =
                "Over this distance they thin out toward the edge of their areas, and toward the curves that they keep clear of.",
            label = "Thin toward edge",
            unit = "m",
            min = 0,
            max = 10_000,
            step = 0.05,
            otherwise = "0")
        double fade) {
  public static final Habitat ANYWHERE = new Habitat(0, -10_000, 10_000, 0, 0, 30, 0);

  boolean goesByAltitude() {
    return minAltitude != ANYWHERE.minAltitude || maxAltitude != ANYWHERE.maxAltitude;
  }

  /**
   * The share of the density that a place has, from 0 to 1.
   *
   * @param fromEdge how far it is inside the ground that curves leave to the scatter
   */
  double share(InputMeshes.SurfaceHit hit, Matrix4x3dc toWorld, double fromEdge, int seed) {
    Vector3dc at = hit.point();
    double altitude = toWorld.transformPosition(at, new Vector3d()).y;
    if (fromEdge < 0
        || (goesByAltitude() && (altitude < minAltitude || altitude > maxAltitude))
        || (minSlope > 0 && hit.normal().y() > Math.cos(Math.toRadians(minSlope)))) {
      return 0;
    }
    double clump =
        clumping == 0
            ? 1
            : Noise.smoothstep(
                0.5 + 2 * Noise.octaves(at.x() / clumpSize / 2, at.z() / clumpSize / 2, 2, seed));
    return (1 - clumping * (1 - clump)) * (fade > 0 ? Math.min(fromEdge / fade, 1) : 1);
  }
}
