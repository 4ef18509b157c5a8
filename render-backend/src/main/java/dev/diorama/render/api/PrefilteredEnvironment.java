package dev.diorama.render.api;

import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_SFLOAT;

import dev.diorama.assets.Blob;
import dev.diorama.assets.light.Panorama;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * A prefiltered environment map for image-based lighting (IBL). Any thread may make one, and it is
 * worth keeping: a scene uploads it again only when given another.
 */
public final class PrefilteredEnvironment {
  /**
   * A level is blurred with a GGX alpha of this over its rows, so one this high has a roughness of
   * 1.
   */
  private static final float ROUGHEST_HEIGHT = 5;

  private static final int MIN_HEIGHT = 8;

  /** The blur of finer levels is so slight that downsampling stands in for it. */
  private static final int MAX_BLURRED_HEIGHT = 128;

  private static final float MAX_HALF = 65_000;
  private static final short HALF_ONE = Float.floatToFloat16(1);

  private final Mipmaps specularMips;
  private final Panorama irradianceSource;

  private PrefilteredEnvironment(Mipmaps specularMips, Panorama irradianceSource) {
    this.specularMips = specularMips;
    this.irradianceSource = irradianceSource;
  }

  public static PrefilteredEnvironment of(Panorama panorama) {
    List<Blob> levels = new ArrayList<>(List.of(halfFloats(panorama)));
    Panorama level = panorama;
    Panorama irradianceSource = panorama;
    while (level.height() > MIN_HEIGHT) {
      level = EnvironmentFilters.downsample(level);
      boolean blur = level.height() <= MAX_BLURRED_HEIGHT;
      levels.add(
          halfFloats(
              blur
                  ? EnvironmentFilters.convolveGgx(level, ROUGHEST_HEIGHT / level.height())
                  : level));
      irradianceSource = level.height() >= 32 ? level : irradianceSource;
    }
    return new PrefilteredEnvironment(
        new Mipmaps(VK_FORMAT_R16G16B16A16_SFLOAT, panorama.width(), panorama.height(), levels),
        irradianceSource);
  }

  /** The panorama, and in each further level what a rougher surface reflects of it. */
  public Mipmaps specularMips() {
    return specularMips;
  }

  /** The level for a roughness of 1. Half the roughness is two levels finer. */
  public float roughestLevel() {
    return (float) (Math.log(specularMips.height() / ROUGHEST_HEIGHT) / Math.log(2));
  }

  /** The panorama at a size that is enough for diffuse irradiance. */
  public Panorama irradianceSource() {
    return irradianceSource;
  }

  private static Blob halfFloats(Panorama panorama) {
    float[] rgb = panorama.rgb();
    ByteBuffer bytes = ByteBuffer.allocate(rgb.length / 3 * 8).order(ByteOrder.nativeOrder());
    for (int i = 0; i < rgb.length; i++) {
      bytes.putShort(Float.floatToFloat16(Math.min(rgb[i], MAX_HALF)));
      if (i % 3 == 2) {
        bytes.putShort(HALF_ONE);
      }
    }
    return Blob.of(bytes.array());
  }
}
