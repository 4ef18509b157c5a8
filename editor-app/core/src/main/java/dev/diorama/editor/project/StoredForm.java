package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import java.util.List;
import java.util.Map;

/** A project as it goes into either container. */
interface StoredForm {
  int records();

  /** The text comes in chunks, which any threads may make side by side. */
  int chunks();

  Blob chunk(int index);

  /**
   * The lines of {@link ResultLines}. With {@code inline} they hold their bytes, and else name
   * blobs.
   */
  List<Blob> results(boolean inline);

  /** By hash, those that the chunks and the lines so far name. */
  Map<String, Blob> blobs();
}
