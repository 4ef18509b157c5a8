package dev.diorama.editor.export.godot;

import dev.diorama.assets.image.PixelOperation;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.Geometry;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.joml.Matrix3x2f;
import org.joml.Matrix3x2fc;
import org.joml.Vector2f;
import org.joml.Vector3d;
import org.joml.Vector4f;
import org.joml.Vector4fc;

/**
 * Bakes a map from one UV set to another, by rasterizing the triangles in the other's texture
 * space. It fails where that set's triangles overlap, as those of a tiled wall do.
 */
final class UvTransfer {
  private static final int DILATION = 8;

  /** Of 255, how far two triangles may differ about a texel. */
  private static final int TOLERANCE = 24;

  /** The share of texels about which they may differ more. */
  private static final double MAX_CONFLICTS = 0.02;

  private final CpuTexture source;
  private final boolean srgb;
  private final Pixels pixels;
  private final BitSet filled = new BitSet();
  private long conflicts;

  private UvTransfer(CpuTexture source, boolean srgb, int side) {
    this.source = source;
    this.srgb = srgb;
    pixels = new Pixels(side, side, new byte[4 * side * side]);
  }

  /** The map as it lies in the UV set of {@code main}, which is not its own. */
  static Optional<MapLayer> bake(
      MapLayer map, MapLayer main, int mainSet, List<Geometry> meshes, TextureBaker images) {
    if (meshes.stream().allMatch(mesh -> Arrays.equals(mesh.uv0(), mesh.uv1()))) {
      return Optional.of(map);
    }
    Bounds box = covered(meshes, mainSet, main.transform());
    Matrix3x2f transform =
        UvLayout.isInUnitSquare(box)
            ? new Matrix3x2f()
            : new Matrix3x2f()
                .scale((float) (1 / box.size().x), (float) (1 / box.size().y))
                .translate((float) -box.minX(), (float) -box.minY());
    transform.mul(main.transform());
    int side = Math.clamp(Math.max(images.size(map).width(), images.size(map).height()), 256, 4096);
    UvTransfer transfer = new UvTransfer(images.decode(map), map.srgb(), side);
    Matrix3x2f toTexels = new Matrix3x2f().scale(side).mul(transform);
    if (!toTexels.isFinite()
        || !meshes.stream().allMatch(mesh -> transfer.draw(mesh, mainSet, toTexels))
        || transfer.filled.isEmpty()
        || transfer.conflicts > MAX_CONFLICTS * transfer.filled.cardinality()) {
      return Optional.empty();
    }
    transfer.dilate();
    Sampler sampler = main.sampler().clamped();
    return Optional.of(
        new MapLayer(
            images.add(map, "uv" + mainSet, transfer.pixels),
            sampler,
            map.srgb(),
            PixelOperation.NONE,
            transform));
  }

  /** The box around the transformed UVs of a set, with U as X and V as Y. */
  static Bounds covered(List<Geometry> meshes, int set, Matrix3x2fc transform) {
    Vector3d min = Bounds.EMPTY.min();
    Vector3d max = Bounds.EMPTY.max();
    Vector3d point = new Vector3d();
    for (Geometry mesh : meshes) {
      for (int vertex : mesh.indices()) {
        point.set(transform.transformPosition(uv(mesh, set, vertex)), 0);
        min.min(point);
        max.max(point);
      }
    }
    return Bounds.between(min, max);
  }

  private static Vector2f uv(Geometry mesh, int set, int vertex) {
    float[] uvs = set == 1 ? mesh.uv1() : mesh.uv0();
    return uvs == null ? new Vector2f() : new Vector2f(uvs[2 * vertex], uvs[2 * vertex + 1]);
  }

  /** Returns false once it is clear that there are too many conflicts. */
  private boolean draw(Geometry mesh, int set, Matrix3x2fc toTexels) {
    int[] indices = mesh.topology() == Geometry.Topology.TRIANGLES ? mesh.indices() : new int[0];
    for (int first = 0; first < indices.length; first += 3) {
      Vector2f[] to = new Vector2f[3];
      Vector2f[] from = new Vector2f[3];
      for (int corner = 0; corner < 3; corner++) {
        to[corner] = toTexels.transformPosition(uv(mesh, set, indices[first + corner]));
        from[corner] = uv(mesh, 1 - set, indices[first + corner]);
      }
      draw(to, from);
      if (conflicts > MAX_CONFLICTS * pixels.width() * pixels.height()) {
        return false;
      }
    }
    return true;
  }

  private void draw(Vector2f[] to, Vector2f[] from) {
    Matrix3x2f toBarycentric = edges(to).invert();
    if (!toBarycentric.isFinite()) {
      return;
    }
    Matrix3x2f toSource = edges(from);
    Vector2f min = new Vector2f(to[0]).min(to[1]).min(to[2]);
    Vector2f max = new Vector2f(to[0]).max(to[1]).max(to[2]);
    Vector2f point = new Vector2f();
    Vector4f value = new Vector4f();
    for (int y = Math.max((int) min.y, 0); y < Math.min(max.y, pixels.height()); y++) {
      for (int x = Math.max((int) min.x, 0); x < Math.min(max.x, pixels.width()); x++) {
        toBarycentric.transformPosition(point.set(x + 0.5f, y + 0.5f));
        if (point.x >= 0 && point.y >= 0 && point.x + point.y <= 1) {
          toSource.transformPosition(point);
          write(y * pixels.width() + x, source.sample(point.x, point.y, value));
        }
      }
    }
  }

  /** From barycentric coordinates to a triangle's plane. */
  private static Matrix3x2f edges(Vector2f[] corners) {
    Vector2f a = corners[0];
    return new Matrix3x2f(
        corners[1].x - a.x, corners[1].y - a.y, corners[2].x - a.x, corners[2].y - a.y, a.x, a.y);
  }

  private void write(int pixel, Vector4fc value) {
    byte[] before = Arrays.copyOfRange(pixels.rgba(), 4 * pixel, 4 * pixel + 4);
    CpuTexture.store(value, srgb, pixels, pixel);
    if (filled.get(pixel)
        && IntStream.range(0, 4)
            .anyMatch(part ->
                Math.abs((before[part] & 255) - (pixels.rgba()[4 * pixel + part] & 255))
                    > TOLERANCE)) {
      conflicts++;
    }
    filled.set(pixel);
  }

  /** Spreads the islands' edges outwards, so that filtering does not blend in the empty texels. */
  private void dilate() {
    int side = pixels.width();
    for (int round = 0; round < DILATION; round++) {
      BitSet known = (BitSet) filled.clone();
      for (int pixel = known.nextClearBit(0);
          pixel < side * side;
          pixel = known.nextClearBit(pixel + 1)) {
        for (int step :
            new int[] {pixel % side > 0 ? -1 : 0, pixel % side < side - 1 ? 1 : 0, -side, side}) {
          if (pixel + step >= 0 && known.get(pixel + step)) {
            System.arraycopy(pixels.rgba(), 4 * (pixel + step), pixels.rgba(), 4 * pixel, 4);
            filled.set(pixel);
          }
        }
      }
    }
  }
}
