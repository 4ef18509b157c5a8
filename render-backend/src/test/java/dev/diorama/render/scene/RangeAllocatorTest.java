package dev.diorama.render.scene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.render.scene.RangeAllocator.Range;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RangeAllocatorTest {
  @Test
  void rangesNeverOverlapAndAllRoomComesBack() {
    Random random = new Random(4);
    RangeAllocator ranges = new RangeAllocator();
    List<Range> taken = new ArrayList<>();
    BitSet used = new BitSet();
    for (int step = 0; step < 20_000; step++) {
      if (taken.size() > 50) {
        Range range = taken.remove(random.nextInt(taken.size()));
        used.clear(range.first(), range.end());
        ranges.free(range);
      }
      Range range = ranges.allocate(random.nextInt(100));
      assertThat(used.get(range.first(), range.end()).isEmpty()).isTrue();
      used.set(range.first(), range.end());
      taken.add(range);
      assertThat(ranges.end()).isEqualTo(used.length()).isLessThan(50 * 100);
    }
    taken.forEach(ranges::free);
    assertThat(ranges.end()).isZero();
  }
}
