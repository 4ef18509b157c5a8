package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/** A project as it goes into either container. */
interface StoredForm {
  int records();

  /** The text comes in chunks, which any threads may make side by side. */
  int chunks();

  void writeChunk(int index, OutputStream out) throws IOException;

  default Blob chunk(int index) {
    return Blob.collect(out -> writeChunk(index, out));
  }

  /**
   * The lines of {@link ResultLines}. With {@code inline} they hold their bytes, and else name
   * blobs.
   */
  List<Blob> results(boolean inline);

  /** By hash, those that the chunks and the lines so far name. */
  Map<String, Blob> blobs();
}
