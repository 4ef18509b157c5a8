package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/**
 * Cuts a stored text into texts of their own, which can be parsed on all cores. It speculates that
 * a brace at the start of a line begins a record. A slice that starts at a record and parses whole
 * ends at a record too, so the cuts were right if every slice parses.
 */
final class TextSlices implements Iterator<InputStream> {
  /** Large enough that setting up a slice costs little beside parsing it. */
  static final int SLICE_BYTES = 1 << 20;

  private static final Blob HEAD = Blob.of("[" + ProjectText.header() + ",{");
  private static final Blob TAIL = Blob.of("\"" + ProjectText.END + "\"]");
  private static final Blob NOTHING = Blob.of("");

  private final InputStream text;
  private final int sliceBytes;
  private boolean isFirst = true;
  private boolean hasEnded;

  /** Each slice but the last has at least so many bytes. */
  TextSlices(InputStream text, int sliceBytes) {
    this.sliceBytes = sliceBytes;
    this.text = text;
  }

  @Override
  public boolean hasNext() {
    return !hasEnded;
  }

  /** It reads the text on the caller's thread. */
  @Override
  public InputStream next() {
    try {
      byte[] body = new byte[sliceBytes];
      int length = text.readNBytes(body, 0, body.length);
      ByteArrayOutputStream toCut = new ByteArrayOutputStream();
      int next = text.read();
      for (int previous = 0; next >= 0 && !(previous == '\n' && next == '{'); next = text.read()) {
        toCut.write(next);
        previous = next;
      }
      hasEnded = next < 0;
      List<InputStream> parts =
          List.of(
              (isFirst ? NOTHING : HEAD).stream(),
              new ByteArrayInputStream(body, 0, length),
              new ByteArrayInputStream(toCut.toByteArray()),
              (hasEnded ? NOTHING : TAIL).stream());
      isFirst = false;
      return new SequenceInputStream(Collections.enumeration(parts));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
