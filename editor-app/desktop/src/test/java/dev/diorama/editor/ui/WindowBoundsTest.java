package dev.diorama.editor.ui;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.geometry.Rectangle2D;
import org.junit.jupiter.api.Test;

class WindowBoundsTest {
  @Test
  void theFirstWindowIsMaximisedOnASmallScreenAndCentredOnALargeOne() {
    Rectangle2D large = new Rectangle2D(0, 0, 2000, 1000);
    assertThat(WindowBounds.beginsMaximisedOn(new Rectangle2D(0, 0, 1280, 720))).isTrue();
    assertThat(WindowBounds.beginsMaximisedOn(large)).isFalse();
    assertThat(WindowBounds.centredOn(large)).isEqualTo(new Rectangle2D(150, 75, 1700, 850));
  }
}
