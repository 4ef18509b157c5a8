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
    assertThat(quality.isFullQuality()).isTrue();
    move(3);
    assertThat(quality.isFullQuality()).isFalse();
    assertThat(quality.downscale()).isOne();
    assertThat(quality.caughtUp()).contains(AdaptiveQuality.REST);
    quality.rested();
    assertThat(quality.samples()).isEqualTo(4);
  }

  @Test
  void aHeavySceneMovesAtTenFramesASecondAndSharpensInTwoSteps() {
    open();
    move(4);
    assertThat(draw()).isBetween(30L, 100L);
    float steady = quality.downscale();
    move(4);
    assertThat(quality.downscale()).isEqualTo(steady);

    assertThat(quality.caughtUp()).contains(AdaptiveQuality.REST);
    quality.rested();
    assertThat(quality.downscale()).isOne();
    assertThat(quality.isFullQuality()).isFalse();
    draw();
    assertThat(quality.caughtUp()).contains(AdaptiveQuality.LONG_REST);
    quality.rested();
    assertThat(quality.isFullQuality()).isTrue();
    draw();
    assertThat(quality.caughtUp()).isEmpty();
  }

  @Test
  void thePictureGrowsAgainWhenFramesGetQuicker() {
    open();
    move(4);
    quickMillis = 30;
    move(4);
    assertThat(quality.downscale()).isOne();
  }

  @Test
  void onlyALargeChangeIsFirstShownSmall() {
    open();
    quality.changed(false);
    assertThat(quality.downscale()).isOne();
    settle();
    quality.changed(true);
    assertThat(quality.downscale()).isGreaterThan(2);
  }

  @Test
  void aCrowdThatComesBackToAnEmptySceneIsFirstShownSmall() {
    triangles = 0;
    quickMillis = 10;
    open();
    quality.changed(true);
    assertThat(quality.downscale()).isGreaterThan(1);
  }

  @Test
  void aCrowdIsNeverFinishedInSoftwareHoweverFewOfItsTrianglesShow() {
    parts = 1_000_000;
    open();
    assertThat(quality.isFullQuality()).isFalse();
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
    assertThat(quality.isFullQuality()).isTrue();
    move(4);
    assertThat(draw()).isLessThan(100);
    settle();
    assertThat(quality.isFullQuality()).isTrue();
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
    float downscale = quality.downscale();
    long millis =
        Math.round((quality.isFullQuality() ? 6 : 1) * quickMillis / (downscale * downscale));
    var camera = new Camera(new Vector3d(), new Quaterniond(), new Lens.Perspective(1, 1, 9), 0);
    var settings =
        new RenderSettings(
            camera,
            1,
            1,
            ShadingMode.LIT,
            quality.samples(),
            quality.isFullQuality(),
            Backdrop.ENVIRONMENT);
    var request = new FrameRequest(World.EMPTY, Selection.EMPTY, settings, Overlays.NONE);
    quality.frameArrived(
        new RenderedFrame(
            request, ByteBuffer.allocate(4), true, triangles, parts, Duration.ofMillis(millis), 0),
        downscale);
    return millis;
  }
}
