package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.value.Naming;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * A project as it comes out of either container.
 *
 * @param results see {@link ResultLines}
 * @param blobs by hash. It throws a {@link Naming.MissingBlob} for one that it cannot give.
 */
record StoredParts(StoredText text, Blob results, Function<String, Blob> blobs) {
  /** {@code reader} may refuse. Each blob is read once, on any thread. */
  static Function<String, Blob> cached(Function<String, Blob> reader) {
    Map<String, Blob> known = new ConcurrentHashMap<>();
    return hash -> {
      try {
        return known.computeIfAbsent(hash, reader);
      } catch (Refusal e) {
        throw new Naming.MissingBlob(e.getMessage());
      }
    };
  }
}
