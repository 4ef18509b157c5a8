package dev.diorama.assets.column;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ColumnsTest {
  @Property(tries = 50, seed = "2")
  void columnsOfNumbersKnowWhatChangedAndPassOverTheSignOfZero(
      @ForAll @Size(max = 60) Map<@IntRange(max = 2100) Integer, @IntRange(max = 3) Integer> edit) {
    DoubleColumn zeros = DoubleColumn.filledWith(0, 0, 0);
    DoubleColumn.Editor doubles = zeros.edit();
    IntColumn.Editor ints = IntColumn.ZEROS.edit();
    edit.forEach((row, value) -> {
      doubles.set(row, value % 3, 9);
      doubles.set(row, value % 3, -(double) value);
      ints.set(row, value);
    });
    List<Integer> expected =
        edit.keySet().stream().filter(row -> edit.get(row) > 0).sorted().toList();
    List<Integer> amongDoubles = new ArrayList<>();
    List<Integer> amongInts = new ArrayList<>();
    zeros.forEachChange(doubles.build(), amongDoubles::add);
    ints.build().forEachChange(IntColumn.ZEROS, amongInts::add);
    assertThat(amongDoubles).isEqualTo(expected);
    assertThat(amongInts).isEqualTo(expected);
  }

  @Property(tries = 50, seed = "1")
  void everyVersionKeepsItsRowsAndKnowsWhatChanged(
      @ForAll @Size(max = 5)
          List<@Size(max = 30) Map<@IntRange(max = 5000) Integer, @IntRange(max = 3) Integer>>
              edits) {
    TextColumn.Editor editor = TextColumn.EMPTY.edit();
    List<TextColumn> versions = new ArrayList<>(List.of(editor.build()));
    List<Map<Integer, String>> expected = new ArrayList<>(List.of(Map.of()));
    for (Map<Integer, Integer> edit : edits) {
      Map<Integer, String> next = new HashMap<>(expected.getLast());
      edit.forEach((row, length) -> {
        next.put(row, "é石".repeat(length));
        editor.set(row, next.get(row));
      });
      versions.add(editor.build());
      expected.add(next);
    }
    for (int v = 1; v < versions.size(); v++) {
      Map<Integer, String> now = expected.get(v);
      Map<Integer, String> was = expected.get(v - 1);
      TextColumn column = versions.get(v);
      assertThat(IntStream.rangeClosed(0, 5000))
          .allMatch(row -> Objects.equals(column.get(row), now.get(row)));
      List<Integer> changed = new ArrayList<>();
      column.forEachChange(versions.get(v - 1), changed::add);
      assertThat(changed)
          .isEqualTo(
              now.keySet().stream()
                  .filter(row -> !now.get(row).equals(was.get(row)))
                  .sorted()
                  .toList());
    }
  }

  @Test
  void changesCanBeLimitedToTheFirstRowsOrToValuesThatMatterOnEitherSide() {
    Column.Editor<String> editor = Column.<String>empty().edit();
    IntStream.range(0, 3000).forEach(row -> editor.set(row, row % 1000 < 2 ? "lamp" : "rock"));
    Column<String> before = editor.build();
    IntStream.range(1, 1500).forEach(row -> editor.set(row, "tree"));
    editor.set(2000, null);
    editor.set(5000, "lamp");
    List<Integer> changed = new ArrayList<>();
    before.forEachChange(editor.build(), "lamp"::equals, changed::add);
    assertThat(changed).containsExactly(1, 1000, 1001, 2000, 5000);

    changed.clear();
    before.forEachChange(editor.build(), 1100, changed::add);
    assertThat(changed).isEqualTo(IntStream.range(1, 1100).boxed().toList());
  }

  @Test
  void anEditCopiesOnlyTheChunkThatItChanges() {
    IntColumn.Editor editor = IntColumn.ZEROS.edit();
    IntStream.range(0, 10 * Chunked.ROWS).forEach(row -> editor.set(row, row));
    IntColumn before = editor.build();
    editor.set(7, 7);
    assertThat(editor.build()).isSameAs(before);
    editor.set(5000, -1);
    assertThat(editor.build().bytesApartFrom(before)).isEqualTo(4 * Chunked.ROWS);
    assertThat(before.get(5000)).isEqualTo(5000);
  }

  @Test
  void aWholeChunkIsSharedWithItsSourceUntilTheCopyIsWritten() {
    IntColumn.Editor editor = IntColumn.ZEROS.edit();
    IntStream.range(0, 3 * Chunked.ROWS).forEach(row -> editor.set(row, row));
    IntColumn source = editor.build();
    IntColumn.Editor copy = IntColumn.ZEROS.edit();
    copy.set(Chunked.ROWS, -1);

    copy.copy(5, source, 5, 3 * Chunked.ROWS - 5);
    copy.set(Chunked.ROWS + 1, -1);

    IntColumn copied = copy.build();
    assertThat(copied.shares(source, 2 * Chunked.ROWS)).isTrue();
    assertThat(source.get(Chunked.ROWS + 1)).isEqualTo(Chunked.ROWS + 1);
    List<Integer> changed = new ArrayList<>();
    copied.forEachChange(source, changed::add);
    assertThat(changed).containsExactly(1, 2, 3, 4, Chunked.ROWS + 1);
  }

  @Test
  void aMemoSharesResultsAgainAfterManyObjectsThatNoRowsShare() {
    IdentityMemo<Object, Object> memo = new IdentityMemo<>(_ -> new Object());
    IntStream.range(0, 20_000).forEach(_ -> assertThat(memo.apply(new Object())).isNotNull());
    Object[] shared = {new Object(), new Object()};

    List<Object> results =
        IntStream.range(0, 1_000_000).mapToObj(row -> memo.apply(shared[row % 2])).toList();

    assertThat(new HashSet<>(results.subList(300_000, results.size()))).hasSize(2);
  }

  @Property(tries = 30, seed = "2")
  void aListGrownInStepsEqualsOneMadeAtOnce(
      @ForAll @Size(max = 6) List<@IntRange(max = 2100) Integer> steps) {
    Ids grown = Ids.EMPTY;
    for (int step : steps) {
      grown = grown.plus(IntStream.range(grown.size(), grown.size() + step).toArray());
    }
    int total = steps.stream().mapToInt(step -> step).sum();
    assertThat(grown.stream().toArray()).isEqualTo(IntStream.range(0, total).toArray());
    assertThat(grown).isEqualTo(Ids.of(IntStream.range(0, total)));
  }
}
