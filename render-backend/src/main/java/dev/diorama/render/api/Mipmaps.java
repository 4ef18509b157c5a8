package dev.diorama.render.api;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.lwjgl.stb.STBImageResize.*;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8B8A8_SRGB;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8B8A8_UNORM;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.BlockFormat;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.MipChain;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.material.Material.TexelUsage;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A mip chain, ready for upload. Any thread may generate one, so that the render thread only
 * copies.
 *
 * @param format a {@code VkFormat}
 */
public record Mipmaps(int format, int width, int height, List<Blob> levels) {
  /**
   * Keeps a file's own compressed blocks and mipmaps if the device can use them, and else decodes
   * it.
   */
  public static Mipmaps of(Blob file, TexelUsage usage, boolean supportsBc) {
    Optional<MipChain> blocks = supportsBc ? Images.blocks(file) : Optional.empty();
    return blocks
        .filter(chain -> isUsable(chain.format(), usage))
        .map(chain ->
            new Mipmaps(
                chain.format().vkFormat(usage == TexelUsage.COLOUR),
                chain.width(),
                chain.height(),
                chain.levels()))
        .orElseGet(() -> of(Images.decode(file), usage));
  }

  public static Mipmaps of(Pixels image, TexelUsage usage) {
    boolean srgb = usage == TexelUsage.COLOUR;
    List<Pixels> levels = new ArrayList<>(List.of(image));
    while (levels.getLast().width() > 1 || levels.getLast().height() > 1) {
      levels.add(downsample(levels.getLast(), srgb));
    }
    return new Mipmaps(
        srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM,
        image.width(),
        image.height(),
        levels.stream().map(level -> Blob.of(level.rgba())).toList());
  }

  /** The sizes of what {@link #of(Blob, Reading, boolean)} would give, over all readings. */
  public static LongSummaryStatistics bytes(Blob file, boolean supportsBc) {
    Optional<MipChain> blocks = supportsBc ? Images.blocks(file) : Optional.empty();
    Images.Size size = Images.size(file);
    int levels = Integer.SIZE - Integer.numberOfLeadingZeros(size.width() | size.height());
    long decoded =
        IntStream.range(0, levels)
            .mapToObj(size::mipmap)
            .mapToLong(level -> 4L * level.width() * level.height())
            .sum();
    return Stream.of(TexelUsage.values())
        .mapToLong(usage ->
            blocks
                .filter(chain -> isUsable(chain.format(), usage))
                .map(chain -> sum(chain.levels()))
                .orElse(decoded))
        .summaryStatistics();
  }

  /** The chain from this level on. */
  public Mipmaps from(int level) {
    return new Mipmaps(
        format,
        Math.max(width >> level, 1),
        Math.max(height >> level, 1),
        levels.subList(level, levels.size()));
  }

  public long bytes() {
    return sum(levels);
  }

  private static long sum(List<Blob> levels) {
    return levels.stream().mapToLong(Blob::size).sum();
  }

  /** BC4 has no sRGB form, and only a normal map can do without the channel that BC5 lacks. */
  private static boolean isUsable(BlockFormat format, TexelUsage usage) {
    return switch (format) {
      case BC4 -> usage != TexelUsage.COLOUR;
      case BC5 -> usage == TexelUsage.NORMALS;
      default -> true;
    };
  }

  /**
   * Averages in linear light, and without weighting by alpha, which opaque materials must ignore.
   */
  private static Pixels downsample(Pixels image, boolean srgb) {
    int width = Math.max(image.width() / 2, 1);
    int height = Math.max(image.height() / 2, 1);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment half = arena.allocate(4L * width * height);
      long done =
          nstbir_resize(
              arena.allocateFrom(JAVA_BYTE, image.rgba()).address(),
              image.width(),
              image.height(),
              0,
              half.address(),
              width,
              height,
              0,
              STBIR_RGBA_NO_AW,
              srgb ? STBIR_TYPE_UINT8_SRGB : STBIR_TYPE_UINT8,
              STBIR_EDGE_CLAMP,
              STBIR_FILTER_BOX);
      if (done == 0) {
        throw new Refusal("there is not enough memory to make its mipmaps.");
      }
      return new Pixels(width, height, half.toArray(JAVA_BYTE));
    }
  }
}
