package dev.diorama.editor.ui.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.model.Lens;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.viewport.Backdrop;
import dev.diorama.editor.viewport.FrameRequest;
import dev.diorama.editor.viewport.Overlays;
import dev.diorama.editor.viewport.RenderSettings;
import dev.diorama.editor.viewport.RenderedFrame;
import dev.diorama.editor.viewport.ShadingMode;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

/** A made-up device, whose frames take a time that goes by their pixels. */
class AdaptiveQualityTest {
  private AdaptiveQuality pace = new AdaptiveQuality(true);
  private long triangles = 5_000_000;
  private int parts = 1;
  private long quickMillis = 400;

  @Test
  void aLightScenesLoneChangeIsFinishedAtOnceAndItsMotionAtRest() {
    triangles = 1000;
    open();
    pace.changed(false);
    assertThat(pace.finishes()).isTrue();
    move(3);
    assertThat(pace.finishes()).isFalse();
    assertThat(pace.shrink()).isOne();
    assertThat(pace.caughtUp()).contains(AdaptiveQuality.REST);
    pace.rested();
    assertThat(pace.samples()).isEqualTo(4);
  }

  @Test
  void aHeavySceneMovesAtTenFramesASecondAndSharpensInTwoSteps() {
    open();
    move(4);
    assertThat(draw()).isBetween(30L, 100L);
    float steady = pace.shrink();
    move(4);
    assertThat(pace.shrink()).isEqualTo(steady);

    assertThat(pace.caughtUp()).contains(AdaptiveQuality.REST);
    pace.rested();
    assertThat(pace.shrink()).isOne();
    assertThat(pace.finishes()).isFalse();
    draw();
    assertThat(pace.caughtUp()).contains(AdaptiveQuality.LONG_REST);
    pace.rested();
    assertThat(pace.finishes()).isTrue();
    draw();
    assertThat(pace.caughtUp()).isEmpty();
  }

  @Test
  void thePictureGrowsAgainWhenFramesGetQuicker() {
    open();
    move(4);
    quickMillis = 30;
    move(4);
    assertThat(pace.shrink()).isOne();
  }

  @Test
  void onlyASweepingChangeIsFirstShownSmall() {
    open();
    pace.changed(false);
    assertThat(pace.shrink()).isOne();
    settle();
    pace.changed(true);
    assertThat(pace.shrink()).isGreaterThan(2);
  }

  @Test
  void aCrowdThatComesBackToAnEmptySceneIsFirstShownSmall() {
    triangles = 0;
    quickMillis = 10;
    open();
    pace.changed(true);
    assertThat(pace.shrink()).isGreaterThan(1);
  }

  @Test
  void aCrowdIsNeverFinishedInSoftwareHoweverFewOfItsTrianglesShow() {
    parts = 1_000_000;
    open();
    assertThat(pace.finishes()).isFalse();
  }

  @Test
  void aGpuFinishesEveryPictureUntilSeveralInARowAreSlow() {
    pace = new AdaptiveQuality(false);
    triangles = 50_000_000;
    open();
    move(3);
    quickMillis = 2;
    move(1);
    quickMillis = 400;
    move(3);
    assertThat(pace.finishes()).isTrue();
    move(4);
    assertThat(draw()).isLessThan(100);
    settle();
    assertThat(pace.finishes()).isTrue();
  }

  private void move(int frames) {
    for (int frame = 0; frame < frames; frame++) {
      pace.changed(false);
      draw();
    }
  }

  private void open() {
    pace.opened();
    settle();
  }

  /** One change, and every picture that follows it unasked. */
  private void settle() {
    pace.changed(false);
    for (draw(); pace.caughtUp().isPresent(); draw()) {
      pace.rested();
    }
  }

  private long draw() {
    float shrink = pace.shrink();
    long millis = Math.round((pace.finishes() ? 6 : 1) * quickMillis / (shrink * shrink));
    var camera = new Camera(new Vector3d(), new Quaterniond(), new Lens.Perspective(1, 1, 9), 0);
    var shot =
        new RenderSettings(
            camera, 1, 1, ShadingMode.LIT, pace.samples(), pace.finishes(), Backdrop.ENVIRONMENT);
    var request = new FrameRequest(World.EMPTY, Selection.EMPTY, shot, Overlays.NONE);
    pace.saw(
        new RenderedFrame(
            request, ByteBuffer.allocate(4), true, triangles, parts, Duration.ofMillis(millis)),
        shrink);
    return millis;
  }
}
