package dev.diorama.assets.image;

import dev.diorama.assets.Blob;
import dev.diorama.assets.OffHeap;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.process.IsolatedDecoder;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxTexture;
import org.lwjgl.util.ktx.ktxTexture2;

/**
 * Transcodes a KTX2 file of Basis Universal pixels with libktx, which damaged data can crash. It
 * takes the file, then the target format and a number of levels, and gives each of those levels.
 */
final class BasisTranscoder implements IsolatedDecoder {
  @Override
  public List<Blob> decode(List<Blob> input) {
    int[] request = input.getLast().ints();
    try (Arena arena = Arena.ofConfined();
        MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer out = stack.mallocPointer(1);
      check(
          KTX.ktxTexture2_CreateFromMemory(
              OffHeap.copy(input.getFirst(), arena),
              KTX.KTX_TEXTURE_CREATE_LOAD_IMAGE_DATA_BIT,
              out));
      ktxTexture2 texture = ktxTexture2.create(out.get(0));
      try {
        check(KTX.ktxTexture2_TranscodeBasis(texture, request[0], 0));
        ktxTexture images = ktxTexture.create(texture.address());
        List<Blob> levels = new ArrayList<>();
        for (int level = 0; level < request[1]; level++) {
          check(KTX.ktxTexture_GetImageOffset(images, level, 0, 0, out));
          levels.add(
              OffHeap.toBlob(
                  texture
                      .pData()
                      .slice((int) out.get(0), (int) KTX.ktxTexture_GetImageSize(images, level))));
        }
        return levels;
      } finally {
        KTX.ktxTexture2_Destroy(texture);
      }
    }
  }

  private static void check(int error) {
    if (error != KTX.KTX_SUCCESS) {
      throw Refusal.damaged("Basis: " + KTX.ktxErrorString(error));
    }
  }
}
