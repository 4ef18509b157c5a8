package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Keys;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The keys that a text has records for, the removed ones included. */
final class RecordKeys {
  static final RecordKeys NONE = new RecordKeys(Blob.of(""));

  /** With more removed records than this, a text is written without any. */
  private static final int MAX_REMOVED = 4096;

  /** A record's first line is <code>{"TYPE":"KEY",</code>. */
  private static final int KEY_LENGTH = 16;

  /** A record that is no longer there. */
  record Removed(long key, String type) {}

  private final ByteBuffer text;

  private RecordKeys(Blob text) {
    this.text = text.buffer();
  }

  /** None unless the file is a {@code .dscene} that is still there. */
  static RecordKeys in(@Nullable Path file) {
    return file != null && ProjectFile.isText(file) && Files.isRegularFile(file)
        ? new RecordKeys(Blob.read(file))
        : NONE;
  }

  boolean isEmpty() {
    return text.limit() == 0;
  }

  List<Removed> removed(LongPredicate isWritten) {
    Map<Long, Removed> removed = new HashMap<>();
    StringBuilder digits = new StringBuilder();
    for (int at = 0; at + 2 < text.limit(); at++) {
      if (text.get(at) == '\n' && text.get(at + 1) == '{') {
        int colon = at;
        while (colon + KEY_LENGTH + 3 < text.limit() && text.get(colon) != ':') {
          colon++;
        }
        digits.setLength(0);
        for (int i = 0; i < KEY_LENGTH && colon + 2 + i < text.limit(); i++) {
          digits.append((char) text.get(colon + 2 + i));
        }
        long key = Keys.parse(digits.toString());
        if (key != 0 && colon - at > 4 && !isWritten.test(key)) {
          EntityType.named(
                  StandardCharsets.UTF_8.decode(text.slice(at + 3, colon - at - 4)).toString())
              .ifPresent(type -> removed.put(key, new Removed(key, type.name())));
        }
        if (removed.size() > MAX_REMOVED) {
          return List.of();
        }
        at = colon + KEY_LENGTH;
      }
    }
    return List.copyOf(removed.values());
  }
}
