package dev.diorama.editor.feature.terrain;

import dev.diorama.assets.Blob;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.ColumnComponent;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.ValueType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A value for each point of a terrain's grid, in immutable tiles. An edit shares the tiles that it
 * does not touch, and a tile that nobody has written is absent, and all zeros.
 */
public final class TileMap {
  static final int SIDE = 64;

  /** The most tiles along a side. */
  static final int ACROSS = Terrain.MAX_CELLS / SIDE + 1;

  /** The side of the squares that are hashed, so that a change reaches only what reads near it. */
  private static final int BLOCK = 16;

  private static final int BLOCKS = SIDE / BLOCK;
  private static final Pattern NAME = Pattern.compile("(\\d{1,2}),(\\d{1,2})");

  static final TileMap EMPTY = new TileMap(new Tile[ACROSS * ACROSS]);

  private static final class Tile {
    final Blob blob;
    final ByteBuffer bytes;
    private volatile long @Nullable [] hashes;

    Tile(Blob blob) {
      this.blob = blob;
      bytes = blob.buffer();
    }

    /**
     * The sum of the hashes of its blocks that meet a range. They include the tile's position, and
     * can be cached since a tile never moves.
     */
    long hash(int left, int top, GridRange range) {
      long[] blocks = hashes != null ? hashes : hashBlocks(left / BLOCK, top / BLOCK);
      long sum = 0;
      int lastColumn = Math.min((range.lastI() - left) / BLOCK, BLOCKS - 1);
      int lastRow = Math.min((range.lastJ() - top) / BLOCK, BLOCKS - 1);
      for (int row = Math.max(range.firstJ() - top, 0) / BLOCK; row <= lastRow; row++) {
        for (int column = Math.max(range.firstI() - left, 0) / BLOCK;
            column <= lastColumn;
            column++) {
          sum += blocks[row * BLOCKS + column];
        }
      }
      return sum;
    }

    private long[] hashBlocks(int firstColumn, int firstRow) {
      long[] blocks = new long[BLOCKS * BLOCKS];
      int run = blob.size() / SIDE / BLOCKS;
      for (int start = 0; start < SIDE * BLOCKS; start++) {
        int own = start / (BLOCKS * BLOCK) * BLOCKS + start % BLOCKS;
        // Zeros hash to zero, as an absent tile does.
        for (int at = start * run; at < (start + 1) * run; at += Long.BYTES) {
          blocks[own] += Keys.scramble(bytes.getLong(at)) * (2L * at + 1);
        }
      }
      Arrays.setAll(
          blocks,
          block ->
              Keys.scramble(
                  blocks[block]
                      * (2L
                              * ((firstRow + block / BLOCKS) * ACROSS * BLOCKS
                                  + firstColumn
                                  + block % BLOCKS)
                          + 1)));
      hashes = blocks;
      return blocks;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Tile tile && blob.equals(tile.blob);
    }

    @Override
    public int hashCode() {
      return blob.hashCode();
    }
  }

  private final @Nullable Tile[] tiles;

  private TileMap(@Nullable Tile[] tiles) {
    this.tiles = tiles;
  }

  /**
   * A component of maps with so many bytes a point. Each tile is a line of the stored text, so
   * changes to different tiles merge.
   */
  static ColumnComponent<TileMap> component(String member, int pointBytes) {
    return new ColumnComponent<>(
        EntityType.NODE, member, () -> new Stored(pointBytes), Component.Scope.COPIED) {
      @Override
      public boolean isStoredByLines() {
        return true;
      }
    };
  }

  static int tileOf(int i, int j) {
    return j / SIDE * ACROSS + i / SIDE;
  }

  static int inTile(int i, int j) {
    return j % SIDE * SIDE + i % SIDE;
  }

  float getFloat(int i, int j) {
    Tile tile = tiles[tileOf(i, j)];
    return tile == null ? 0 : tile.bytes.getFloat(Float.BYTES * inTile(i, j));
  }

  long getLong(int i, int j) {
    Tile tile = tiles[tileOf(i, j)];
    return tile == null ? 0 : tile.bytes.getLong(Long.BYTES * inTile(i, j));
  }

  /** Of these points, and of some around them. */
  long hash(GridRange range) {
    long sum = 0;
    for (int row = range.firstJ() / SIDE; row <= range.lastJ() / SIDE; row++) {
      for (int column = range.firstI() / SIDE; column <= range.lastI() / SIDE; column++) {
        Tile tile = tiles[row * ACROSS + column];
        sum += tile == null ? 0 : tile.hash(column * SIDE, row * SIDE, range);
      }
    }
    return sum;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TileMap map && Arrays.equals(tiles, map.tiles);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(tiles);
  }

  Editor edit(int pointBytes) {
    return new Editor(pointBytes);
  }

  /** Makes the next version of a map. Use it for one only. */
  final class Editor {
    private final int pointBytes;
    private final @Nullable ByteBuffer[] copies = new ByteBuffer[tiles.length];

    private Editor(int pointBytes) {
      this.pointBytes = pointBytes;
    }

    float getFloat(int i, int j) {
      ByteBuffer copy = copies[tileOf(i, j)];
      return copy == null ? TileMap.this.getFloat(i, j) : copy.getFloat(Float.BYTES * inTile(i, j));
    }

    long getLong(int i, int j) {
      ByteBuffer copy = copies[tileOf(i, j)];
      return copy == null ? TileMap.this.getLong(i, j) : copy.getLong(Long.BYTES * inTile(i, j));
    }

    void putFloat(int i, int j, float value) {
      if (value != getFloat(i, j)) {
        copy(tileOf(i, j)).putFloat(Float.BYTES * inTile(i, j), value);
      }
    }

    void putLong(int i, int j, long value) {
      if (value != getLong(i, j)) {
        copy(tileOf(i, j)).putLong(Long.BYTES * inTile(i, j), value);
      }
    }

    private ByteBuffer copy(int index) {
      ByteBuffer copy = copies[index];
      if (copy == null) {
        Tile tile = tiles[index];
        copy =
            ByteBuffer.wrap(tile == null ? new byte[SIDE * SIDE * pointBytes] : tile.blob.toArray())
                .order(ByteOrder.LITTLE_ENDIAN);
        copies[index] = copy;
      }
      return copy;
    }

    /** Null if it has no tile. */
    @Nullable TileMap build() {
      @Nullable Tile[] next = tiles.clone();
      for (int index = 0; index < next.length; index++) {
        ByteBuffer copy = copies[index];
        if (copy != null) {
          byte[] bytes = new byte[copy.capacity()];
          copy.get(0, bytes);
          next[index] = new Tile(Blob.of(bytes));
        }
      }
      return Arrays.stream(next).allMatch(Objects::isNull) ? null : new TileMap(next);
    }
  }

  private record Stored(int pointBytes) implements ValueType<TileMap> {
    @Override
    public String description() {
      return "the hashes of tiles, by their column and row";
    }

    @Override
    public Json write(TileMap map, Naming naming) {
      Map<String, Json> members = new LinkedHashMap<>();
      for (int index = 0; index < map.tiles.length; index++) {
        Tile tile = map.tiles[index];
        if (tile != null) {
          members.put(index % ACROSS + "," + index / ACROSS, naming.nameBlob(tile.blob));
        }
      }
      return JsonObject.of(members);
    }

    @Override
    public TileMap read(JsonCursor json, Naming naming) {
      @Nullable Tile[] tiles = new Tile[ACROSS * ACROSS];
      for (String name : json.object().keys()) {
        Matcher place = NAME.matcher(name);
        Blob blob = naming.findBlob(json.get(name));
        if (!place.matches()
            || Math.max(Integer.parseInt(place.group(1)), Integer.parseInt(place.group(2)))
                >= ACROSS
            || blob.size() != SIDE * SIDE * pointBytes) {
          throw json.get(name).mustBe("a tile of a terrain");
        }
        tiles[Integer.parseInt(place.group(2)) * ACROSS + Integer.parseInt(place.group(1))] =
            new Tile(blob);
      }
      return new TileMap(tiles);
    }

    @Override
    public void forEachBlob(TileMap map, Consumer<Blob> action) {
      for (Tile tile : map.tiles) {
        if (tile != null) {
          action.accept(tile.blob);
        }
      }
    }

    @Override
    public long bytes(TileMap map) {
      return 4L * map.tiles.length;
    }
  }
}
