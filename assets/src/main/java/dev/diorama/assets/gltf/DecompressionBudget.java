package dev.diorama.assets.gltf;

import dev.diorama.assets.Blob;
import dev.diorama.assets.json.JsonCursor;

/**
 * Guards against decompression bombs. It counts what one file unpacks to, since the file's own size
 * does not bound that.
 */
final class DecompressionBudget {
  static final long MAX_BYTES = 4L << 30;

  private long bytes;

  /** Call before allocating: refuses a size that takes the file past the limit. */
  void reserve(long more, JsonCursor place) {
    bytes += more;
    if (more > Blob.MAX_SIZE || bytes > MAX_BYTES) {
      throw place.refusal("which unpacks past the limit of 2 GiB a part and 4 GiB a file");
    }
  }
}
