package dev.diorama.assets.image;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Images.Size;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A picture whose levels lie in the file as a GPU would hold them.
 *
 * @param levels each gives as many bytes as the encoding calls for, unpacking them only then
 */
record GpuTextureDecoder(Size size, PixelEncoding encoding, List<Supplier<Blob>> levels)
    implements ImageDecoder {
  /** The number of levels that a header states, where zero also means one. */
  static int checkedLevelCount(long stated, Size size) {
    if (stated > 32 - Integer.numberOfLeadingZeros(Math.max(size.width(), size.height()))) {
      throw Refusal.damaged(stated + " mipmap levels");
    }
    return (int) Math.max(stated, 1);
  }

  @Override
  public Pixels decode() {
    return encoding.decode(size, levels.getFirst().get());
  }

  @Override
  public Optional<MipChain> blocks() {
    return encoding instanceof BlockFormat format
        ? Optional.of(
            new MipChain(
                format, size.width(), size.height(), levels.stream().map(Supplier::get).toList()))
        : Optional.empty();
  }
}
