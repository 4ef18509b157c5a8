package dev.diorama.render;

import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_SFLOAT;

import dev.diorama.assets.Blob;
import dev.diorama.assets.light.Panorama;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * A panorama made ready to light with. Any thread may make one, and it is worth keeping: a scene
 * uploads it again only when given another.
 */
public final class Surroundings {
  /**
   * A level of this many rows is blurred for a roughness of 1, one of four times as many for 1/2.
   */
  private static final float ROUGHEST_HEIGHT = 5;

  private static final int LOWEST = 8;

  /** The blur of finer levels is so slight that halving stands in for it. */
  private static final int HIGHEST_BLURRED = 128;

  private static final float LARGEST_HALF = 65_000;
  private static final short HALF_ONE = Float.floatToFloat16(1);

  private final Mipmaps reflections;
  private final Panorama coarse;

  private Surroundings(Mipmaps reflections, Panorama coarse) {
    this.reflections = reflections;
    this.coarse = coarse;
  }

  public static Surroundings of(Panorama panorama) {
    List<Blob> levels = new ArrayList<>(List.of(halfFloats(panorama)));
    Panorama level = panorama;
    Panorama coarse = panorama;
    while (level.height() > LOWEST) {
      level = PanoramaFilters.halved(level);
      boolean blur = level.height() <= HIGHEST_BLURRED;
      levels.add(
          halfFloats(
              blur ? PanoramaFilters.blurred(level, ROUGHEST_HEIGHT / level.height()) : level));
      coarse = level.height() >= 32 ? level : coarse;
    }
    return new Surroundings(
        new Mipmaps(VK_FORMAT_R16G16B16A16_SFLOAT, panorama.width(), panorama.height(), levels),
        coarse);
  }

  /** The panorama, and in each further level what a rougher surface reflects of it. */
  public Mipmaps reflections() {
    return reflections;
  }

  /** The level for a roughness of 1. Half the roughness is two levels finer. */
  public float roughestLevel() {
    return (float) (Math.log(reflections.height() / ROUGHEST_HEIGHT) / Math.log(2));
  }

  /** The panorama with enough pixels for the light on matt surfaces. */
  public Panorama coarse() {
    return coarse;
  }

  private static Blob halfFloats(Panorama panorama) {
    float[] rgb = panorama.rgb();
    ByteBuffer bytes = ByteBuffer.allocate(rgb.length / 3 * 8).order(ByteOrder.nativeOrder());
    for (int i = 0; i < rgb.length; i++) {
      bytes.putShort(Float.floatToFloat16(Math.min(rgb[i], LARGEST_HALF)));
      if (i % 3 == 2) {
        bytes.putShort(HALF_ONE);
      }
    }
    return Blob.of(bytes.array());
  }
}
