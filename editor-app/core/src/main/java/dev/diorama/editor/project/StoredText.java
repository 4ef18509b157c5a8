package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Zstandard;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A project's text as its container holds it.
 *
 * @param isPacked whether the bytes are Zstandard frames
 */
record StoredText(Blob bytes, boolean isPacked) {
  /** Large enough that setting up a slice costs little beside parsing it. */
  static final int SLICE_BYTES = 1 << 20;

  private static final Blob HEAD = Blob.of("[" + ProjectText.header() + ",");
  private static final Blob TAIL = Blob.of("\"" + ProjectText.END + "\"]");
  private static final Blob NOTHING = Blob.of("");

  static StoredText plain(Blob text) {
    return new StoredText(text, false);
  }

  /** Close it. */
  InputStream stream() {
    return unpacked(bytes);
  }

  /**
   * Cuts the text into texts of their own, which can be parsed on all cores. It speculates that a
   * record begins with each frame, and with a brace at the start of a line. A slice that starts at
   * a record and parses whole ends at a record too, so the cuts were right if every slice parses.
   *
   * @param sliceBytes the least size of a slice of plain text, but for the last
   */
  List<Supplier<InputStream>> slices(int sliceBytes) {
    List<Blob> pieces = isPacked ? Zstandard.frames(bytes) : cutAtRecords(sliceBytes);
    return IntStream.range(0, pieces.size())
        .<Supplier<InputStream>>mapToObj(at ->
            () ->
                new SequenceInputStream(
                    Collections.enumeration(
                        List.of(
                            (at == 0 ? NOTHING : HEAD).stream(),
                            unpacked(pieces.get(at)),
                            (at == pieces.size() - 1 ? NOTHING : TAIL).stream()))))
        .toList();
  }

  private InputStream unpacked(Blob piece) {
    return isPacked ? Zstandard.stream(piece) : piece.stream();
  }

  private List<Blob> cutAtRecords(int sliceBytes) {
    ByteBuffer text = bytes.buffer();
    List<Blob> pieces = new ArrayList<>();
    for (int start = 0, end; start < text.limit(); start = end) {
      end = start + Math.min(sliceBytes, text.limit() - start);
      while (end < text.limit() && !(text.get(end - 1) == '\n' && text.get(end) == '{')) {
        end++;
      }
      pieces.add(bytes.slice(start, end - start));
    }
    return pieces;
  }
}
