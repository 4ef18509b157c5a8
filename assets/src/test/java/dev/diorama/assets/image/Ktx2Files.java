package dev.diorama.assets.image;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.OffHeap;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxBasisParams;
import org.lwjgl.util.ktx.ktxTexture;
import org.lwjgl.util.ktx.ktxTexture2;
import org.lwjgl.util.ktx.ktxTextureCreateInfo;

/** KTX2 files as Khronos's own library writes them. */
public final class Ktx2Files {
  private static final int ETC1S_CODEC = 1;
  private static final int UASTC_CODEC = 2;

  /** What can be done to a texture before it is written. */
  public enum EncodeStep {
    ETC1S,
    UASTC,
    ZSTANDARD,
    ZLIB
  }

  private Ktx2Files() {}

  /** A smooth picture, with the first so many of RGBA's channels. */
  public static byte[] gradient(Images.Size size, int channels) {
    byte[] bytes = new byte[size.width() * size.height() * channels];
    for (int at = 0; at < bytes.length; at++) {
      int x = at / channels % size.width();
      int y = at / channels / size.width();
      bytes[at] =
          (byte) new int[] {60 + 2 * x, 190 - 2 * y, 40 + x + y, 250 - 3 * x}[at % channels];
    }
    return bytes;
  }

  /** A gradient with these channels, and the levels below it. */
  public static Blob of(Images.Size size, int channels, int levels, EncodeStep... steps) {
    int vkFormat = new int[] {9, 16, 23, 37}[channels - 1];
    return of(
        size,
        vkFormat,
        IntStream.range(0, levels)
            .mapToObj(l -> Blob.of(gradient(size.mipmap(l), channels)))
            .toList(),
        steps);
  }

  static Blob of(Images.Size size, int vkFormat, List<Blob> levels, EncodeStep... steps) {
    try (MemoryStack stack = MemoryStack.stackPush();
        Arena arena = Arena.ofConfined()) {
      ktxTextureCreateInfo info =
          ktxTextureCreateInfo.calloc(stack).vkFormat(vkFormat).numLevels(levels.size());
      info.baseWidth(size.width()).baseHeight(size.height()).baseDepth(1);
      info.numDimensions(2).numLayers(1).numFaces(1);
      PointerBuffer out = stack.mallocPointer(1);
      assertThat(KTX.ktxTexture2_Create(info, KTX.KTX_TEXTURE_CREATE_ALLOC_STORAGE, out)).isZero();
      ktxTexture2 texture = ktxTexture2.create(out.get(0));
      for (int level = 0; level < levels.size(); level++) {
        ByteBuffer bytes = OffHeap.copy(levels.get(level), arena);
        assertThat(
                KTX.ktxTexture_SetImageFromMemory(
                    ktxTexture.create(texture.address()), level, 0, 0, bytes))
            .isZero();
      }
      for (EncodeStep step : steps) {
        assertThat(apply(step, texture, stack)).isZero();
      }
      PointerBuffer length = stack.mallocPointer(1);
      assertThat(KTX.ktxTexture2_WriteToMemory(texture, out, length)).isZero();
      KTX.ktxTexture2_Destroy(texture);
      return OffHeap.toBlob(MemoryUtil.memByteBuffer(out.get(0), (int) length.get(0)));
    }
  }

  private static int apply(EncodeStep step, ktxTexture2 texture, MemoryStack stack) {
    ktxBasisParams basis = ktxBasisParams.calloc(stack).structSize(ktxBasisParams.SIZEOF);
    basis.threadCount(1).qualityLevel(255).etc1sCompressionLevel(2);
    return switch (step) {
      case ETC1S -> KTX.ktxTexture2_CompressBasisEx(texture, basis.codec(ETC1S_CODEC));
      case UASTC -> KTX.ktxTexture2_CompressBasisEx(texture, basis.codec(UASTC_CODEC));
      case ZSTANDARD -> KTX.ktxTexture2_DeflateZstd(texture, 3);
      case ZLIB -> KTX.ktxTexture2_DeflateZLIB(texture, 3);
    };
  }
}
