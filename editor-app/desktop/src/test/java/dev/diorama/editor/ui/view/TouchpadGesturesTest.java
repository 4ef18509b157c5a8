package dev.diorama.editor.ui.view;

import static javafx.scene.input.ScrollEvent.SCROLL;
import static javafx.scene.input.ScrollEvent.SCROLL_FINISHED;
import static javafx.scene.input.ScrollEvent.SCROLL_STARTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.tool.CameraController;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Pointer;
import java.util.stream.Stream;
import javafx.event.EventType;
import javafx.scene.Group;
import javafx.scene.input.ScrollEvent;
import javafx.scene.input.ZoomEvent;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The events are synthetic, and come in the order that JavaFX documents for a touchpad. */
class TouchpadGesturesTest {
  private final Group surface = new Group();
  private final CameraController controller =
      new CameraController(new EditSession(_ -> {}), () -> {});
  private final Camera before = controller.camera();
  private boolean isBusy;
  private int wheelTurns;

  @BeforeEach
  void install() {
    new TouchpadGestures(
            controller,
            at ->
                new Pointer(
                    new Projection(controller.camera(), 800, 600),
                    at.getX(),
                    at.getY(),
                    false,
                    false),
            () -> isBusy)
        .install(surface);
    surface.setOnScroll(_ -> wheelTurns++);
  }

  @Test
  void aSwipeOrbitsAndNeitherItNorItsInertiaCountsAsTheWheel() {
    swipe(false);
    scroll(SCROLL, false, true);
    assertThat(controller.camera().orientation()).isNotEqualTo(before.orientation());
    assertThat(controller.camera().distance()).isEqualTo(before.distance());
    assertThat(wheelTurns).isZero();

    scroll(SCROLL, false, false);
    assertThat(wheelTurns).isOne();
  }

  @Test
  void aSwipeWithShiftPans() {
    swipe(true);
    assertThat(controller.camera().orientation()).isEqualTo(before.orientation());
    assertThat(controller.camera().eye()).isNotEqualTo(before.eye());
  }

  @Test
  void spreadingTheFingersZoomsInAndClosingThemAsFarZoomsBack() {
    pinch(2);
    assertThat(controller.camera().distance()).isLessThan(before.distance());
    pinch(0.5);
    assertThat(controller.camera().eye().distance(before.eye())).isCloseTo(0, within(1e-6));
  }

  @Test
  void aSwipeEndsDuringADragButNoGestureBegins() {
    scroll(SCROLL_STARTED, false, false);
    isBusy = true;
    scroll(SCROLL_FINISHED, false, false);
    swipe(false);
    pinch(2);
    isBusy = false;
    scroll(SCROLL, false, false);
    assertThat(controller.camera().eye()).isEqualTo(before.eye());
  }

  private void swipe(boolean shift) {
    Stream.of(SCROLL_STARTED, SCROLL, SCROLL_FINISHED).forEach(type -> scroll(type, shift, false));
  }

  private void scroll(EventType<ScrollEvent> type, boolean shift, boolean inertia) {
    double delta = type.equals(SCROLL) ? 30 : 0;
    surface.fireEvent(
        new ScrollEvent(
            type,
            400,
            300,
            400,
            300,
            shift,
            false,
            false,
            false,
            false,
            inertia,
            delta,
            delta,
            delta,
            delta,
            ScrollEvent.HorizontalTextScrollUnits.NONE,
            0,
            ScrollEvent.VerticalTextScrollUnits.NONE,
            0,
            0,
            null));
  }

  private void pinch(double factor) {
    surface.fireEvent(
        new ZoomEvent(
            ZoomEvent.ZOOM,
            400,
            300,
            400,
            300,
            false,
            false,
            false,
            false,
            false,
            false,
            factor,
            factor,
            null));
  }
}
