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
  private AdaptiveQuality quality = new AdaptiveQuality(true);
  private long triangles = 5_000_000;
  private int parts = 1;
  private long quickMillis = 400;

  @Test
  void aLightScenesLoneChangeIsFinishedAtOnceAndItsMotionAtRest() {
    triangles = 1000;
    open();
    quality.changed(false);
    assertThat(quality.finishes()).isTrue();
    move(3);
    assertThat(quality.finishes()).isFalse();
    assertThat(quality.shrink()).isOne();
    assertThat(quality.caughtUp()).contains(AdaptiveQuality.REST);
    quality.rested();
    assertThat(quality.samples()).isEqualTo(4);
  }

  @Test
  void aHeavySceneMovesAtTenFramesASecondAndSharpensInTwoSteps() {
    open();
    move(4);
    assertThat(draw()).isBetween(30L, 100L);
    float steady = quality.shrink();
    move(4);
    assertThat(quality.shrink()).isEqualTo(steady);

    assertThat(quality.caughtUp()).contains(AdaptiveQuality.REST);
    quality.rested();
    assertThat(quality.shrink()).isOne();
    assertThat(quality.finishes()).isFalse();
    draw();
    assertThat(quality.caughtUp()).contains(AdaptiveQuality.LONG_REST);
    quality.rested();
    assertThat(quality.finishes()).isTrue();
    draw();
    assertThat(quality.caughtUp()).isEmpty();
  }

  @Test
  void thePictureGrowsAgainWhenFramesGetQuicker() {
    open();
    move(4);
    quickMillis = 30;
    move(4);
    assertThat(quality.shrink()).isOne();
  }

  @Test
  void onlyALargeChangeIsFirstShownSmall() {
    open();
    quality.changed(false);
    assertThat(quality.shrink()).isOne();
    settle();
    quality.changed(true);
    assertThat(quality.shrink()).isGreaterThan(2);
  }

  @Test
  void aCrowdThatComesBackToAnEmptySceneIsFirstShownSmall() {
    triangles = 0;
    quickMillis = 10;
    open();
    quality.changed(true);
    assertThat(quality.shrink()).isGreaterThan(1);
  }

  @Test
  void aCrowdIsNeverFinishedInSoftwareHoweverFewOfItsTrianglesShow() {
    parts = 1_000_000;
    open();
    assertThat(quality.finishes()).isFalse();
  }

  @Test
  void aGpuFinishesEveryPictureUntilSeveralInARowAreSlow() {
    quality = new AdaptiveQuality(false);
    triangles = 50_000_000;
    open();
    move(3);
    quickMillis = 2;
    move(1);
    quickMillis = 400;
    move(3);
    assertThat(quality.finishes()).isTrue();
    move(4);
    assertThat(draw()).isLessThan(100);
    settle();
    assertThat(quality.finishes()).isTrue();
  }

  private void move(int frames) {
    for (int frame = 0; frame < frames; frame++) {
      quality.changed(false);
      draw();
    }
  }

  private void open() {
    quality.opened();
    settle();
  }

  /** One change, and every picture that follows it unasked. */
  private void settle() {
    quality.changed(false);
    for (draw(); quality.caughtUp().isPresent(); draw()) {
      quality.rested();
    }
  }

  private long draw() {
    float shrink = quality.shrink();
    long millis = Math.round((quality.finishes() ? 6 : 1) * quickMillis / (shrink * shrink));
    var camera = new Camera(new Vector3d(), new Quaterniond(), new Lens.Perspective(1, 1, 9), 0);
    var settings =
        new RenderSettings(
            camera,
            1,
            1,
            ShadingMode.LIT,
            quality.samples(),
            quality.finishes(),
            Backdrop.ENVIRONMENT);
    var request = new FrameRequest(World.EMPTY, Selection.EMPTY, settings, Overlays.NONE);
    quality.frameArrived(
        new RenderedFrame(
            request, ByteBuffer.allocate(4), true, triangles, parts, Duration.ofMillis(millis), 0),
        shrink);
    return millis;
  }
}
