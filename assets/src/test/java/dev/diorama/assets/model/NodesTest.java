package dev.diorama.assets.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.column.Ids;
import org.junit.jupiter.api.Test;

class NodesTest {
  @Test
  void aLoopAndAllThatHangsFromItLeadUpToNoRoot() {
    NodesEditor nodes = Model.EMPTY.edit().nodes();
    nodes.add(10);
    nodes.setChildren(0, Ids.of(1));
    nodes.setChildren(2, Ids.of(3, 0));
    nodes.setChildren(3, Ids.of(2, 4));
    nodes.setChildren(4, Ids.of(5));
    nodes.setChildren(7, Ids.of(6));
    nodes.setChildren(6, Ids.of(8));
    assertThat(nodes.build().outsideLoops().stream()).containsExactly(6, 7, 8, 9);
  }
}
