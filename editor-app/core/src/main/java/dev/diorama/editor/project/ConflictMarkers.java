package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Takes a text that git has left with conflict markers apart into its branches, and merges those by
 * key.
 */
final class ConflictMarkers {
  private static final Pattern MARKER = Pattern.compile("([<|=>])\\1{6,}( .*)?\\s*");

  private ConflictMarkers() {}

  /** Empty if it has none. Only git's diff3 style shows the base. */
  static Optional<RecordSet> merge(Blob text) {
    if (!hasAny(text.buffer())) {
      return Optional.empty();
    }
    StringBuilder ours = new StringBuilder();
    StringBuilder base = new StringBuilder();
    StringBuilder theirs = new StringBuilder();
    List<StringBuilder> all = List.of(ours, base, theirs);
    List<StringBuilder> current = all;
    boolean hasBase = false;
    for (String line : text.text().lines().toList()) {
      boolean isMarker = MARKER.matcher(line).matches();
      if (isMarker) {
        hasBase |= line.charAt(0) == '|';
        current =
            switch (line.charAt(0)) {
              case '<' -> List.of(ours);
              case '|' -> List.of(base);
              case '=' -> List.of(theirs);
              default -> all;
            };
      } else {
        current.forEach(side -> side.append(line));
      }
      // Every side keeps every line's number, for a refusal to name.
      all.forEach(side -> side.append('\n'));
    }
    return Optional.of(
        new RecordMerger(hasBase ? records(base) : null, records(ours), records(theirs)).merged());
  }

  private static RecordSet records(StringBuilder text) {
    return RecordSet.of(Blob.of(text.toString()));
  }

  private static boolean hasAny(ByteBuffer text) {
    for (int at = 0; at + 2 < text.limit(); at++) {
      if (text.get(at) == '\n' && text.get(at + 1) == '<' && text.get(at + 2) == '<') {
        return true;
      }
    }
    return false;
  }
}
