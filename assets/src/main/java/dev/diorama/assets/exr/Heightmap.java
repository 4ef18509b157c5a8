package dev.diorama.assets.exr;

import dev.diorama.assets.Blob;
import dev.diorama.assets.OffHeap;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.process.IsolatedDecoder;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferUShort;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.IntBuffer;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.libc.LibCStdlib;
import org.lwjgl.util.tinyexr.EXRChannelInfo;
import org.lwjgl.util.tinyexr.EXRHeader;
import org.lwjgl.util.tinyexr.EXRImage;
import org.lwjgl.util.tinyexr.TinyEXR;

/**
 * An image of heights, with more than a texture's eight bits.
 *
 * @param heights row by row from the top
 */
@SuppressWarnings("ArrayRecordComponent")
public record Heightmap(int width, int height, float[] heights) {
  /** How a heightmap can be stored. */
  public enum HeightFormat {
    /** Grey, of 16 bits. Heights are cut off at 0 and 1. */
    PNG,
    /** One channel of floats, which lose nothing. */
    EXR
  }

  private static final float FULL = 65_535;

  /**
   * The red or grey of an image: from 0 for black to 1 for white, and an EXR's as it is. Its
   * refusals are clauses, for {@link Refusal#in}.
   */
  public static Heightmap decode(Blob file) {
    if (Exr.isExr(file)) {
      Images.Size size = Exr.size(file);
      return new Heightmap(
          size.width(), size.height(), Exr.run(HeightDecoder.class, file).floats());
    }
    Images.Size size = Images.size(file);
    char[] red = Images.decodeRed16(file);
    float[] heights = new float[red.length];
    for (int i = 0; i < red.length; i++) {
      heights[i] = red[i] / FULL;
    }
    return new Heightmap(size.width(), size.height(), heights);
  }

  public Blob encode(HeightFormat format) {
    return switch (format) {
      case PNG -> png();
      case EXR -> exr();
    };
  }

  /** stb writes only eight bits. */
  private Blob png() {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_USHORT_GRAY);
    short[] samples = ((DataBufferUShort) image.getRaster().getDataBuffer()).getData();
    for (int i = 0; i < samples.length; i++) {
      samples[i] = (short) Math.round(Math.clamp(heights[i], 0, 1) * FULL);
    }
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Blob.of(file.toByteArray());
  }

  private Blob exr() {
    try (Arena arena = Arena.ofConfined();
        MemoryStack stack = MemoryStack.stackPush()) {
      EXRChannelInfo.Buffer channel = EXRChannelInfo.calloc(1, stack).name(stack.ASCII("Y"));
      IntBuffer types = stack.ints(TinyEXR.TINYEXR_PIXELTYPE_FLOAT);
      EXRHeader header =
          EXRHeader.calloc(stack)
              .num_channels(1)
              .channels(channel)
              .pixel_types(types)
              .requested_pixel_types(types)
              .compression_type(TinyEXR.TINYEXR_COMPRESSIONTYPE_ZIP);
      EXRImage image =
          EXRImage.calloc(stack)
              .width(width)
              .height(height)
              .num_channels(1)
              .images(
                  stack.pointers(arena.allocateFrom(ValueLayout.JAVA_FLOAT, heights).address()));
      PointerBuffer address = stack.callocPointer(1);
      long size = TinyEXR.SaveEXRImageToMemory(image, header, address, stack.callocPointer(1));
      if (size <= 0) {
        throw new Refusal("There is not enough memory to write the heights.");
      }
      try {
        return OffHeap.toBlob(MemoryUtil.memByteBuffer(address.get(0), Math.toIntExact(size)));
      } finally {
        LibCStdlib.nfree(address.get(0));
      }
    }
  }

  static final class HeightDecoder implements IsolatedDecoder {
    @Override
    public List<Blob> decode(List<Blob> input) {
      Images.Size size = Exr.size(input.getFirst());
      float[] heights = new float[size.width() * size.height()];
      ExrDecoding.decode(
          input.getFirst(),
          (x, y, count, rgba) ->
              System.arraycopy(rgba[0], 0, heights, y * size.width() + x, count));
      return List.of(Blob.ofFloats(heights));
    }
  }
}
