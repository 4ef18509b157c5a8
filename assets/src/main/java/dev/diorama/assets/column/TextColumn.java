package dev.diorama.assets.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A string, or none, per row. A chunk packs its strings as UTF-8, so a row is no Java object. */
public final class TextColumn extends Chunked<TextColumn.Chunk> {
  public static final TextColumn EMPTY = new TextColumn(new Chunk[0], new Chunk(0));

  /** Takes a row's text where it lies. The bytes are shared, and must not be written. */
  @FunctionalInterface
  public interface Utf8Reader {
    void read(byte[] bytes, int start, int length);
  }

  private TextColumn(Chunk[] chunks, Chunk blank) {
    super(chunks, blank);
  }

  public boolean has(int row) {
    return length(row) >= 0;
  }

  /** In bytes; -1 if the row has no text. */
  public int length(int row) {
    return chunkOf(row).lengths[row & MASK];
  }

  public @Nullable String get(int row) {
    Chunk chunk = chunkOf(row);
    int at = row & MASK;
    return has(row) ? new String(chunk.bytes, chunk.starts[at], chunk.lengths[at], UTF_8) : null;
  }

  /** Hands over the row's text, if it has any, without making a string of it. */
  public void read(int row, Utf8Reader reader) {
    Chunk chunk = chunkOf(row);
    if (has(row)) {
      reader.read(chunk.bytes, chunk.starts[row & MASK], chunk.lengths[row & MASK]);
    }
  }

  public Editor edit() {
    return new Editor(this);
  }

  @Override
  boolean same(Chunk a, int atA, Chunk b, int atB) {
    int length = a.lengths[atA];
    return length == b.lengths[atB]
        && (length < 0
            || Arrays.equals(
                a.bytes,
                a.starts[atA],
                a.starts[atA] + length,
                b.bytes,
                b.starts[atB],
                b.starts[atB] + length));
  }

  @Override
  long bytes(Chunk chunk) {
    return 8L * ROWS + chunk.bytes.length;
  }

  @Override
  void copy(Chunk from, int atFrom, Chunk to, int atTo, int count) {
    for (int i = 0; i < count; i++) {
      to.put(atTo + i, from.bytes, from.starts[atFrom + i], from.lengths[atFrom + i]);
    }
  }

  /** One chunk's storage. Writes append; a copy leaves overwritten text behind. */
  public static final class Chunk {
    private final int[] starts = new int[ROWS];
    private final int[] lengths = new int[ROWS];
    private byte[] bytes;
    private int used;

    private Chunk(int capacity) {
      bytes = new byte[capacity];
      Arrays.fill(lengths, -1);
    }

    private Chunk copy() {
      Chunk copy = new Chunk(used);
      EMPTY.copy(this, 0, copy, 0, ROWS);
      return copy;
    }

    private void put(int at, byte[] text, int start, int length) {
      lengths[at] = length;
      if (length > 0) {
        if (used + length > bytes.length) {
          bytes = Arrays.copyOf(bytes, capacity(at, used + length));
        }
        System.arraycopy(text, start, bytes, used, length);
        starts[at] = used;
        used += length;
      }
    }

    /** Rows mostly come in order and are alike in length, so those so far foretell the rest. */
    private static int capacity(int at, int needed) {
      return needed
          + Math.clamp((long) needed * (ROWS - at) / (at + 1), needed / 8, 64 * ROWS + needed / 8);
    }
  }

  /** Makes the next version of a column. For one thread. */
  public static final class Editor {
    private final Draft<Chunk> draft;
    private TextColumn built;

    private Editor(TextColumn from) {
      draft = new Draft<>(from, Chunk::copy);
      built = from;
    }

    public void set(int row, String text) {
      set(row, text.getBytes(UTF_8));
    }

    public void set(int row, byte[] utf8) {
      draft.write(row).put(row & MASK, utf8, 0, utf8.length);
    }

    public void copy(int row, TextColumn from, int fromRow) {
      Chunk source = from.chunkOf(fromRow);
      int at = fromRow & MASK;
      if (source.lengths[at] >= 0 || draft.read(row).lengths[row & MASK] >= 0) {
        draft.write(row).put(row & MASK, source.bytes, source.starts[at], source.lengths[at]);
      }
    }

    public void copy(int row, TextColumn from, int fromRow, int count) {
      draft.copy(row, from, fromRow, count);
    }

    public TextColumn build() {
      if (draft.touched()) {
        built = new TextColumn(draft.freeze(), built.blank());
      }
      return built;
    }
  }
}
