package dev.diorama.assets.light;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Images;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3dc;

/**
 * Baked light, as six PNG images whose four bytes a pixel are data; docs/baked-light-format.md says
 * what they hold. It has all light but the sun's direct one, before exposure. Positions are in the
 * world.
 *
 * @param ambient the lightmap of what a white surface sends back of the light that does not come
 *     straight from a lamp
 * @param direct the lightmap of the lamps' light, as that of one directional light
 * @param direction the lightmap of the way to that light
 * @param sight how far each texel sees along its surface
 * @param reflections a prefiltered panorama for each room
 * @param rooms from the smallest
 */
public record BakedLight(
    Blob ambient,
    Blob direct,
    Blob direction,
    Blob sight,
    Blob probes,
    Blob reflections,
    Grid grid,
    List<Room> rooms) {
  /**
   * The pixels of a probe: six faces of an ambient cube, the direct light and its direction, and
   * six distances.
   */
  public static final int PROBE_WORDS = 10;

  /** Where the light probes stand: from the origin on, so many along each axis. */
  public record Grid(Vector3dc origin, double spacing, int countX, int countY, int countZ) {
    public int count() {
      return countX * countY * countZ;
    }
  }

  /** A reflection probe: where it was captured, and the box that it is projected on and used in. */
  public record Room(Vector3dc eye, Vector3dc min, Vector3dc max) {}

  /** In the order of the components. */
  public List<Blob> images() {
    return List.of(ambient, direct, direction, sight, probes, reflections);
  }

  /**
   * Refuses one whose parts do not fit together, since shaders would then read past their ends. Its
   * refusals are clauses.
   */
  public void check() {
    Images.Size atlas = Images.size(ambient);
    Images.Size packed = Images.size(probes);
    Images.Size panoramas = Images.size(reflections);
    boolean probesFit =
        Math.min(grid.countX(), Math.min(grid.countY(), grid.countZ())) >= 2
            && grid.spacing() > 0
            && (double) PROBE_WORDS * grid.countX() * grid.countY() * grid.countZ()
                <= (double) packed.width() * packed.height();
    boolean roomsFit =
        rooms.isEmpty()
            || (panoramas.width() >= 32
                && Integer.bitCount(panoramas.width()) == 1
                && panoramas.height() == (long) rooms.size() * panoramas.width() * 3 / 4);
    if (!Stream.of(direct, direction, sight).map(Images::size).allMatch(atlas::equals)
        || !probesFit
        || !roomsFit) {
      throw new Refusal("its images do not have the sizes that it needs.");
    }
  }
}
