package dev.diorama.editor.viewport;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.TestModels;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.Duplicate;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.feature.library.ImageFile;
import dev.diorama.editor.feature.library.LibraryUpdate;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.viewport.FaultInjectingDevice.Call;
import dev.diorama.render.Validation;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class DeviceFailureTest {
  private final FaultInjectingDevice device = new FaultInjectingDevice(48 << 20);
  private final Viewport viewport = device.viewport();
  private final Semaphore pictures = new Semaphore(0);
  private final BlockingQueue<String> warnings = new LinkedBlockingQueue<>();
  private State state = redCube();

  DeviceFailureTest() {
    viewport.listen(pictures::release, warnings::add);
  }

  @AfterEach
  void closesWithNoValidationMessage() {
    viewport.close();
    assertThat(Validation.takeMessages()).isEmpty();
    assertThat(warnings).isEmpty();
  }

  @Test
  void theThreadThatDrawsAndClosesIsTheOneThatStartedVulkan() throws Exception {
    CompletableFuture<Thread> drawing = new CompletableFuture<>();
    viewport.listen(() -> drawing.complete(Thread.currentThread()), warnings::add);
    viewport.show(request(8));
    assertThat(drawing.get()).isSameAs(device.opener);
  }

  @ParameterizedTest
  @EnumSource
  void afterALossTheSamePictureComesUnasked(Call failing) throws Exception {
    viewport.show(request(32));
    ByteBuffer before = ByteBuffer.allocate(4 * 32 * 32).put(picture().pixels().duplicate()).flip();
    device.lose(failing);
    viewport.show(request(32));
    assertThat(warnings.take()).contains("was lost", "work is untouched");
    assertThat(picture().pixels()).isEqualTo(before);
    assertThat(device.timesOpened()).isEqualTo(2);
  }

  @Test
  void aThumbnailOutlastsALossAndASavedPictureAsksForAnotherTry() throws Exception {
    device.lose(Call.WAIT);
    var cube = state.document().library().models().get(1);
    assertThat(viewport.thumbnail(state.document(), cube, 8).get().triangles()).isEqualTo(12);
    assertThat(warnings.take()).contains("was lost");

    device.lose(Call.WAIT);
    FrameRequest request = request(8);
    assertThatThrownBy(() -> viewport.still(request.world(), request.settings()))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("Try again");
    assertThat(viewport.still(request.world(), request.settings()).width()).isEqualTo(8);
    assertThat(warnings.take()).contains("was lost");
  }

  @Test
  void aDeviceThatIsGoneForAWhileIsAwaited() throws Exception {
    device.unplugged = true;
    device.lose(Call.SUBMIT);
    viewport.show(request(32));
    assertThat(warnings.take()).contains("was lost");
    assertThat(warnings.take()).contains("no graphics device");
    device.unplugged = false;
    assertShowsRed(picture());
  }

  @Test
  void aSceneThatKeepsLosingTheDeviceIsLeftAloneUntilItIsEdited() throws Exception {
    device.alwaysLost = true;
    device.lose(Call.WAIT);
    viewport.show(request(32));
    assertThat(List.of(warnings.take(), warnings.take())).allMatch(it -> it.contains("afresh"));
    assertThat(warnings.take()).contains("keeps being lost");
    viewport.show(request(33));
    assertThat(warnings.poll(1, SECONDS)).isNull();

    device.alwaysLost = false;
    state = state.after(new Duplicate(Targets.SELECTION));
    viewport.show(request(32));
    assertThat(warnings.take()).contains("keeps being lost");
    state = state.after(new Duplicate(Targets.SELECTION));
    viewport.show(request(32));
    assertShowsRed(picture());
  }

  @Test
  void aPictureTooLargeForTheDevicesMemoryIsRefusedAndASmallerOneIsDrawn() throws Exception {
    for (int side : List.of(1500, 2100, 3000)) {
      viewport.show(request(side));
      assertThat(warnings.take()).contains("out of memory", "smaller picture");
      viewport.show(request(32));
      assertShowsRed(picture());
    }
    // What a frame had made before it was refused goes with its renderer.
    assertThat(Validation.takeMessages()).allMatch(message -> message.startsWith("Leaked"));
  }

  private static State redCube() {
    var red = new ImageFile("red.png", TestModels.png(0xff0000), null);
    State shapes =
        Scenes.empty().after(new AddShapes()).after(new LibraryUpdate(List.of(), List.of(red)));
    State placed = Scenes.place(shapes, "cube", 0, -0.5, 0);
    Selection all = Selection.of(placed.selection().withDescendants(placed.document()));
    return placed.after(LookFields.ALL.texture().set(Targets.of(all), 0));
  }

  private FrameRequest request(int side) {
    Camera camera = Camera.lookingAt(new Vector3d(0, 0, 3), new Vector3d(), 1);
    var settings =
        new RenderSettings(camera, side, side, ShadingMode.UNLIT, 4, false, Backdrop.colour(0));
    return new FrameRequest(World.of(state.document()), Selection.EMPTY, settings, Overlays.NONE);
  }

  private RenderedFrame picture() throws InterruptedException {
    Optional<RenderedFrame> picture = Optional.empty();
    while (picture.isEmpty()) {
      pictures.acquire();
      picture = viewport.take().filter(RenderedFrame::complete);
    }
    return picture.get();
  }

  private static void assertShowsRed(RenderedFrame picture) {
    assertThat(picture.pixels().getInt(4 * (16 * 32 + 16))).inHexadecimal().isEqualTo(0x0000ffff);
  }
}
