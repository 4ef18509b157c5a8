package dev.diorama.render.scene;

import static org.lwjgl.vulkan.VK10.*;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.LightmapUvs;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** The one vertex format, which lets any geometries share a draw call. */
public final class VertexFormat {
  /**
   * A position, a normal, a tangent, two UV sets, a colour and lightmap UVs. A missing direction is
   * zero. See vertex-attributes.glsl.
   */
  public static final int BYTES = 52;

  private VertexFormat() {}

  /** The vertices, then the indices. */
  static Blob pack(Geometry geometry) {
    long size = (long) geometry.vertexCount() * BYTES + 4L * geometry.indices().length;
    if (size > Blob.MAX_SIZE) {
      throw new Refusal(
          "A primitive of %,d vertices is too large to draw.".formatted(geometry.vertexCount()));
    }
    ByteBuffer bytes = ByteBuffer.allocate((int) size).order(ByteOrder.nativeOrder());
    float[] colours = geometry.colors();
    float[] tangents = geometry.tangents();
    Vector3f direction = new Vector3f();
    for (int vertex = 0; vertex < geometry.vertexCount(); vertex++) {
      put(bytes, geometry.positions(), vertex, 3);
      unit(geometry.normals(), 3 * vertex, Short.MAX_VALUE, direction);
      bytes.putShort((short) direction.x).putShort((short) direction.y);
      bytes.putShort((short) direction.z).putShort((short) 0);
      unit(tangents, 4 * vertex, Byte.MAX_VALUE, direction);
      bytes.put((byte) direction.x).put((byte) direction.y).put((byte) direction.z);
      bytes.put(tangents != null && tangents[4 * vertex + 3] < 0 ? Byte.MIN_VALUE : Byte.MAX_VALUE);
      put(bytes, geometry.uv0(), vertex, 2);
      put(bytes, geometry.uv1(), vertex, 2);
      for (int i = 0; i < 4; i++) {
        float value = colours == null ? 1 : Math.clamp(colours[4 * vertex + i], 0, 1);
        bytes.putShort((short) Math.round(value * 0xffff));
      }
      for (int i = 0; i < 2; i++) {
        bytes.putShort(
            (short)
                (geometry.lightmapUvs() == null
                    ? 0
                    : LightmapUvs.STEPS * geometry.lightmapUvs()[2 * vertex + i]));
      }
    }
    bytes.asIntBuffer().put(geometry.indices());
    return Blob.of(bytes.array());
  }

  private static void put(ByteBuffer bytes, float @Nullable [] values, int vertex, int width) {
    for (int i = 0; i < width; i++) {
      bytes.putFloat(values == null ? 0 : values[width * vertex + i]);
    }
  }

  /** Quantises a direction to signed integers, in which {@code one} stands for 1. */
  private static void unit(float @Nullable [] values, int at, int one, Vector3f dest) {
    if (values == null
        || !dest.set(values[at], values[at + 1], values[at + 2]).normalize(one).isFinite()) {
      dest.zero();
    }
    dest.round();
  }
}
