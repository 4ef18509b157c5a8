package dev.diorama.assets.image;

import dev.diorama.assets.Blob;
import dev.diorama.assets.OffHeap;
import dev.diorama.assets.Refusal;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.util.List;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.libc.LibCStdlib;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxBasisParams;
import org.lwjgl.util.ktx.ktxTexture;
import org.lwjgl.util.ktx.ktxTexture2;
import org.lwjgl.util.ktx.ktxTextureCreateInfo;

/**
 * Writes KTX2 files of Basis Universal pixels. Colours become ETC1S, which is small. Data becomes
 * UASTC, since ETC1S ties a block's channels together. Any thread may call it.
 */
public final class BasisWriter {
  // Vulkan's numbers for the formats.
  private static final int RGB = 23;
  private static final int RGB_SRGB = 29;
  private static final int RGBA = 37;
  private static final int RGBA_SRGB = 43;

  // The largest codebooks with the least search: the next effort takes thrice as long for 0.2 dB.
  private static final int ETC1S_QUALITY = 255;
  private static final int ETC1S_EFFORT = 0;

  private static final int ZSTD_LEVEL = 9;

  static {
    // libktx sets up its tables in the first call, with no lock.
    encode(List.of(new Pixels(4, 4, new byte[64])), true, false);
  }

  private BasisWriter() {}

  /** The first level's sides must be multiples of four. */
  public static Blob encode(List<Pixels> levels, boolean colour, boolean alpha) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      ktxTextureCreateInfo info =
          ktxTextureCreateInfo
              .calloc(stack)
              .vkFormat(alpha ? (colour ? RGBA_SRGB : RGBA) : (colour ? RGB_SRGB : RGB))
              .baseWidth(levels.getFirst().width())
              .baseHeight(levels.getFirst().height())
              .baseDepth(1)
              .numDimensions(2)
              .numLevels(levels.size())
              .numLayers(1)
              .numFaces(1);
      PointerBuffer handle = stack.mallocPointer(1);
      check(KTX.ktxTexture2_Create(info, KTX.KTX_TEXTURE_CREATE_ALLOC_STORAGE, handle));
      ktxTexture2 texture = ktxTexture2.create(handle.get(0));
      try {
        for (int level = 0; level < levels.size(); level++) {
          fill(texture, level, levels.get(level).rgba(), alpha);
        }
        compress(texture, colour, stack);
        return file(texture, stack);
      } finally {
        KTX.ktxTexture2_Destroy(texture);
      }
    }
  }

  private static void fill(ktxTexture2 texture, int level, byte[] rgba, boolean alpha) {
    try (Arena arena = Arena.ofConfined()) {
      int channels = alpha ? 4 : 3;
      ByteBuffer bytes = arena.allocate(rgba.length / 4L * channels).asByteBuffer();
      for (int at = 0; at < rgba.length; at += 4) {
        bytes.put(rgba, at, channels);
      }
      check(
          KTX.ktxTexture_SetImageFromMemory(
              ktxTexture.create(texture.address()), level, 0, 0, bytes.flip()));
    }
  }

  private static void compress(ktxTexture2 texture, boolean colour, MemoryStack stack) {
    // With more threads than one, the result depends on which of them is first.
    ktxBasisParams params =
        ktxBasisParams
            .calloc(stack)
            .structSize(ktxBasisParams.SIZEOF)
            .threadCount(1)
            .codec(colour ? KTX.KTX_BASIS_CODEC_ETC1S : KTX.KTX_BASIS_CODEC_UASTC_LDR_4x4)
            .etc1sCompressionLevel(ETC1S_EFFORT)
            .qualityLevel(ETC1S_QUALITY)
            // Rate-distortion optimisation takes a sixth of the time to save 3% of the bytes.
            .noEndpointRDO(true)
            .noSelectorRDO(true)
            .uastcFlags(KTX.KTX_PACK_UASTC_LEVEL_FASTER);
    if (!colour) {
      // glTF wants data to claim no primaries.
      check(KTX.ktxTexture2_SetPrimaries(texture, 0));
    }
    check(KTX.ktxTexture2_CompressBasisEx(texture, params));
    if (!colour) {
      check(KTX.ktxTexture2_DeflateZstd(texture, ZSTD_LEVEL));
    }
  }

  private static Blob file(ktxTexture2 texture, MemoryStack stack) {
    PointerBuffer address = stack.mallocPointer(1);
    PointerBuffer size = stack.mallocPointer(1);
    check(KTX.ktxTexture2_WriteToMemory(texture, address, size));
    ByteBuffer bytes = MemoryUtil.memByteBuffer(address.get(0), (int) size.get(0));
    try {
      return OffHeap.toBlob(bytes);
    } finally {
      LibCStdlib.free(bytes);
    }
  }

  private static void check(int error) {
    if (error != KTX.KTX_SUCCESS) {
      throw new Refusal("it cannot be encoded as KTX2 (%s).".formatted(KTX.ktxErrorString(error)));
    }
  }
}
