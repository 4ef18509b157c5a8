package dev.diorama.editor.feature.rooms;

import dev.diorama.assets.column.LongIntMap;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.spatial.Heading;
import dev.diorama.editor.value.ChoiceType;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.SimpleType;
import dev.diorama.editor.value.ValueType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The marks on cells and edges. It is immutable, and cut into square blocks, which its versions
 * share.
 */
public final class FloorPlan {
  /** The side of a block, in half cells. */
  static final int SIDE = 16;

  public static final FloorPlan EMPTY = new FloorPlan(new TreeMap<>());

  private static final int SHIFT = Integer.numberOfTrailingZeros(SIDE);
  private static final int FIELD_BITS = 20;
  private static final int BIAS = 1 << (FIELD_BITS - 1);
  private static final String BLANK = "\0".repeat(SIDE * SIDE);

  /** {@code marks} has a character for each site, row by row. */
  private record Block(String marks, long hash) {}

  private final SortedMap<Long, Block> blocks;

  private FloorPlan(SortedMap<Long, Block> blocks) {
    this.blocks = blocks;
  }

  /**
   * An object with a member for each mark, such as {@code "3 -1.5": "door"}, so that changes to
   * different ones merge.
   */
  public static ValueType<FloorPlan> type() {
    return new SimpleType<>(
        "an object with a word for each cell and edge",
        (plan, _) -> plan.json(),
        (json, _) -> read(json),
        EMPTY);
  }

  private Json json() {
    List<Site> sites = sites().toList();
    return JsonObject.of(
        sites.stream()
            .map(site ->
                site.numbers()
                    .mapToObj(number ->
                        number % 1 == 0 ? Long.toString((long) number) : Double.toString(number))
                    .collect(Collectors.joining(" ")))
            .toList(),
        sites.stream().<Json>map(site -> Json.of(ChoiceType.word(at(site)))).toList());
  }

  private static FloorPlan read(JsonCursor json) {
    Pattern number = Pattern.compile("-?\\d{1,9}(\\.5)?");
    ChoiceType<Mark> words = new ChoiceType<>(Mark.ALL);
    Editor editor = EMPTY.edit();
    json.object()
        .forEach((key, value) -> {
          JsonCursor word = new JsonCursor(json, key, value);
          Mark mark = words.read(word, Naming.NONE);
          Site site =
              Site.of(
                      Stream.of(key.split(" ", -1))
                          .mapToDouble(part ->
                              number.matcher(part).matches()
                                  ? Double.parseDouble(part)
                                  : Double.NaN)
                          .toArray())
                  .orElseThrow(() -> word.refusal("but that is no cell and no edge"));
          editor.set(mark.isOfCells() ? site.requireCell() : site.requireEdge(), mark);
        });
    return editor.build();
  }

  /** The id of the block that has a site. Ids sort by storey, then by row. */
  private static long blockOf(int u, int v, int storey) {
    return ((long) (storey + BIAS) << FIELD_BITS | ((v >> SHIFT) + BIAS)) << FIELD_BITS
        | ((u >> SHIFT) + BIAS);
  }

  private static long neighbour(long block, int x, int z, int storeys) {
    return block + x + ((long) z << FIELD_BITS) + ((long) storeys << (2 * FIELD_BITS));
  }

  /** Row by row. */
  static Stream<Site> sitesOf(long block) {
    int mask = (1 << FIELD_BITS) - 1;
    int u = ((int) (block & mask) - BIAS) << SHIFT;
    int v = ((int) (block >> FIELD_BITS & mask) - BIAS) << SHIFT;
    return IntStream.range(0, SIDE * SIDE)
        .mapToObj(at -> new Site(u + at % SIDE, v + at / SIDE, storeyOf(block)));
  }

  private static int storeyOf(long block) {
    return (int) (block >> (2 * FIELD_BITS)) - BIAS;
  }

  private static int indexOf(Site site) {
    return (site.v() & (SIDE - 1)) * SIDE + (site.u() & (SIDE - 1));
  }

  public Mark at(Site site) {
    Block block = blocks.get(blockOf(site.u(), site.v(), site.storey()));
    return block == null ? Mark.NONE : Mark.ALL.get(block.marks.charAt(indexOf(site)));
  }

  /** Whether a cell is painted. */
  public boolean has(Site cell) {
    return at(cell) != Mark.NONE;
  }

  /** What stands on an edge: a wall, a door, a window or nothing. */
  Mark wallAt(Site edge) {
    Heading across = edge.along().turned(1);
    boolean one = has(edge.step(across, 1));
    boolean other = has(edge.step(across, -1));
    Mark mark = one || other ? at(edge) : Mark.OPEN;
    return mark == Mark.OPEN ? Mark.NONE : mark == Mark.NONE && one != other ? Mark.WALL : mark;
  }

  /** From an edge towards a cell beside it that is painted. */
  Heading roomSide(Site edge) {
    Heading across = edge.along().turned(1);
    return has(edge.step(across, 1)) ? across : across.opposite();
  }

  /** The edges of one storey that have a door or a window. */
  Stream<Site> openings(int storey) {
    int door = Mark.ALL.indexOf(Mark.DOOR);
    int window = Mark.ALL.indexOf(Mark.WINDOW);
    return blocks.entrySet().stream()
        .filter(block ->
            block.getValue().marks.indexOf(door) >= 0
                || block.getValue().marks.indexOf(window) >= 0)
        .filter(block -> storeyOf(block.getKey()) == storey)
        .flatMap(block -> sitesOf(block.getKey()))
        .filter(
            site -> site.isEdge() && (wallAt(site) == Mark.DOOR || wallAt(site) == Mark.WINDOW));
  }

  /** Those that have a mark. */
  public Stream<Site> sites() {
    return blocks.keySet().stream().flatMap(FloorPlan::sitesOf).filter(this::has);
  }

  /**
   * The blocks that can have pieces, in order. A block's first cells have their walls in the blocks
   * before it.
   */
  long[] blocksWithPieces() {
    LongIntMap seen = new LongIntMap(2 * blocks.size());
    LongStream.Builder found = LongStream.builder();
    for (long block : blocks.keySet()) {
      for (int before = 0; before < 4; before++) {
        long other = neighbour(block, -(before & 1), -(before >> 1), 0);
        if (seen.get(other) < 0) {
          seen.put(other, 0);
          found.add(other);
        }
      }
    }
    return found.build().sorted().toArray();
  }

  /**
   * For each of some blocks, a hash of the marks in it and around it, on its own storey and the
   * next ones.
   */
  long[] hashesAround(long[] wanted) {
    LongIntMap places = new LongIntMap(wanted.length);
    for (int at = 0; at < wanted.length; at++) {
      places.put(wanted[at], at);
    }
    long[] hashes = new long[wanted.length];
    blocks.forEach((id, block) -> {
      for (int around = 0; around < 27; around++) {
        int place = places.get(neighbour(id, around % 3 - 1, around / 3 % 3 - 1, around / 9 - 1));
        if (place >= 0) {
          hashes[place] += Keys.derive(block.hash, around);
        }
      }
    });
    return hashes;
  }

  public Editor edit() {
    return new Editor();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FloorPlan plan && blocks.equals(plan.blocks);
  }

  @Override
  public int hashCode() {
    return blocks.hashCode();
  }

  /** Makes the next version. For one thread. */
  public final class Editor {
    private final Map<Long, char[]> changed = new HashMap<>();

    private Editor() {}

    public Editor set(Site site, Mark mark) {
      changed
              .computeIfAbsent(
                  blockOf(site.u(), site.v(), site.storey()),
                  id -> (blocks.containsKey(id) ? blocks.get(id).marks : BLANK).toCharArray())[
              indexOf(site)] =
          (char) Mark.ALL.indexOf(mark);
      return this;
    }

    public FloorPlan build() {
      SortedMap<Long, Block> next = new TreeMap<>(blocks);
      changed.forEach((id, sites) -> {
        String marks = new String(sites);
        next.compute(
            id,
            (_, _) ->
                marks.equals(BLANK) ? null : new Block(marks, InputHash.START.with(marks).value()));
      });
      return new FloorPlan(next);
    }
  }
}
