package dev.diorama.editor.viewport;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Lens;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.Delete;
import dev.diorama.editor.feature.hierarchy.Duplicate;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.feature.library.ImageFile;
import dev.diorama.editor.feature.library.LibraryUpdate;
import dev.diorama.editor.feature.library.Place;
import dev.diorama.editor.feature.library.ReplaceImage;
import dev.diorama.editor.feature.library.UnloadTextures;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.feature.transform.Move;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.World;
import dev.diorama.render.Validation;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The view looks at x from -4 to 4 and y from 0 to 2, with 16 pixels to a metre. */
class ViewportTest {
  private static final int PLAIN = 0xd9d9d9;
  private static final int RED = 0xff0000;
  private static final int GREEN = 0x00ff00;
  private static final int BLUE = 0x0000ff;
  private static final long MEMORY = 128 << 20;
  private static final Camera FRONT =
      new Camera(new Vector3d(0, 1, 20), new Quaterniond(), new Lens.Orthographic(4, 1, 1, 50), 0);

  private final Viewport viewport = Viewport.open(MEMORY);
  private final Semaphore pictures = new Semaphore(0);
  private final List<String> warnings = new CopyOnWriteArrayList<>();
  private State state = new State(Document.empty()).after(new AddShapes());
  private World world = World.EMPTY;

  ViewportTest() {
    viewport.listen(pictures::release, warnings::add);
  }

  @AfterEach
  void closesWithNoValidationMessage() {
    viewport.close();
    assertThat(Validation.takeMessages()).isEmpty();
    assertThat(warnings).isEmpty();
  }

  @Test
  void twoInstancesWearTheirOwnTexturesThroughReplacingUnloadingAndUndo() throws Exception {
    int red = addImage(png(RED));
    int green = addImage(png(GREEN));
    placeCube(-2, red);
    placeCube(2, green);
    assertThat(colours(show(), -2, 2)).containsExactly(RED, GREEN);
    State before = state;
    apply(new ReplaceImage(red, png(BLUE)));
    assertThat(colours(show(), -2, 2)).containsExactly(BLUE, GREEN);
    apply(new UnloadTextures(Ids.of(green)));
    assertThat(colours(show(), -2, 2)).containsExactly(BLUE, PLAIN);
    state = before;
    assertThat(colours(show(), -2, 2)).containsExactly(RED, GREEN);
  }

  @Test
  void aBlendFollowsTheTextureThatIsMixedIn() throws Exception {
    placeCube(0, addImage(png(RED)));
    Selection cube = selectedMeshes();
    int green = addImage(png(GREEN));
    Draft draft = state.draft(new EditContext());
    draft.setLook(
        cube.active(),
        new Look(
            List.of(
                state
                    .document()
                    .look(cube.active())
                    .slot(0)
                    .withMix(new SlotLook.Mix(-1, green, Rgba.WHITE, 1, 0.4)))));
    state = state.finish(draft);
    assertThat(colours(show(), 0)).containsExactly(0xcbaa00);
    apply(new ReplaceImage(green, png(BLUE)));
    assertThat(colours(show(), 0)).containsExactly(0xcb00aa);
    apply(new UnloadTextures(Ids.of(green)));
    assertThat(colours(show(), 0)).containsExactly(0xffaaaa);
  }

  @Test
  void aBrokenImageIsACheckerboardAndIsNamed() throws Exception {
    placeCube(-2, addImage(new ImageFile("torn.png", png(RED).bytes().slice(0, 40), null)));
    placeCube(2, addImage(png(GREEN)));
    List<Integer> colours = colours(show(), -2, 2);
    assertThat(colours.getFirst() & GREEN).isZero();
    assertThat(colours.getFirst() & BLUE).isPositive();
    assertThat(colours.getLast()).isEqualTo(GREEN);
    assertThat(warnings.removeFirst()).contains("torn.png");
  }

  @Test
  void texturesThatOutgrowMemoryAreEachSharpWhenLookedAt() throws Exception {
    int side = 2048;
    ByteBuffer checks = ByteBuffer.allocate(4 * side * side);
    for (int at = 0; at < side * side; at++) {
      checks.putInt((at + at / side) % 2 == 0 ? -1 : 255);
    }
    Blob file = Images.encodePng(new Pixels(side, side, checks.array()));
    for (int x = 0; x < 6; x++) {
      placeCube(4 * x, addImage(new ImageFile("checks.png", file, null)));
    }
    world = world.update(state.document());
    for (int x : new int[] {0, 3, 5, 1, 0}) {
      // Eight pixels to a texel.
      var lens = new Lens.Orthographic(1f / side, 1f / side, 1, 50);
      var camera = new Camera(new Vector3d(4 * x, 0.5, 20), new Quaterniond(), lens, 0);
      var settings =
          new RenderSettings(camera, 16, 16, ShadingMode.UNLIT, 1, false, Backdrop.colour(0));
      RenderedFrame picture =
          await(new FrameRequest(world, Selection.EMPTY, settings, Overlays.NONE));
      int contrast = (argb(picture, 4, 4) & 255) - (argb(picture, 12, 4) & 255);
      assertThat(Math.abs(contrast)).as("cube %d", x).isGreaterThan(100);
    }
    assertThat(warnings.removeFirst()).contains("less sharp");
  }

  @Test
  void selectingAParentOutlinesWhatIsBelowIt() throws Exception {
    Draft draft = new Draft(state.document(), Selection.EMPTY);
    int group = draft.nodes().add();
    int child = draft.nodes().add();
    draft.nodes().setMesh(child, cubeMesh());
    draft.attach(group, -1);
    draft.attach(child, group);
    state = new State(draft.build());
    assertThat(colours(show(), 0.53)).containsExactly(0);
    state = new State(state.document(), Selection.of(group));
    assertThat(colours(show(), 0.53).getFirst() >> 16).isEqualTo(255);
  }

  @Test
  void theNewestRequestWinsThroughAnyResize() throws Exception {
    placeCube(0, -1);
    for (int width = 0; width < 200; width++) {
      viewport.show(request(width, 200 - width));
    }
    RenderedFrame last = await(request(199, 1));
    assertThat(last.pixels().capacity()).isEqualTo(4 * 199);
    assertThat(viewport.take()).isEmpty();
  }

  @Test
  void aFrameThatIsRefusedIsReportedAndTheNextIsDrawn() throws Exception {
    placeCube(0, addImage(png(RED)));
    viewport.show(request(100_000, 1));
    viewport.thumbnail(state.document(), cube(), 8).get(60, SECONDS);
    viewport.thumbnail(state.document(), cube(), 8).get(60, SECONDS);
    assertThat(warnings.removeFirst()).contains("100000x1");
    assertThat(colours(show(), 0)).containsExactly(RED);
  }

  @Test
  void theLastTwoPicturesTakenAreLeftAloneAndFewBuffersComeRound() throws Exception {
    Set<ByteBuffer> buffers = Collections.newSetFromMap(new IdentityHashMap<>());
    placeCube(0, -1);
    List<RenderedFrame> taken = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      tint(i * 20);
      taken.add(show());
      buffers.add(taken.getLast().pixels());
      if (i > 0) {
        assertThat(taken.get(i).pixels()).isNotEqualTo(taken.get(i - 1).pixels());
      }
    }
    assertThat(buffers).hasSizeBetween(3, 4);
  }

  @Test
  void aThumbnailShowsItsModelAloneAndDrawsNoFrame() throws Exception {
    placeCube(0, addImage(png(RED)));
    show();
    List<Long> triangles = new ArrayList<>();
    for (LibraryModel model : state.document().library().models().subList(0, 2)) {
      RenderedFrame picture = viewport.thumbnail(state.document(), model, 32).get(60, SECONDS);
      assertThat(argb(picture, 0, 0)).isZero();
      assertThat(argb(picture, 16, 16) >>> 24).isEqualTo(255);
      triangles.add(picture.triangles());
    }
    assertThat(triangles).containsExactly(2L, 12L);
    assertThat(viewport.take()).isEmpty();
  }

  @Test
  void afterAnyEditsThePictureIsTheOneDrawnFromScratch() throws Exception {
    Random random = new Random(5);
    List<State> past = new ArrayList<>(List.of(state));
    try (StillRenderer stills = new StillRenderer(warnings::add)) {
      for (int step = 0; step < 120; step++) {
        int[] images = state.document().images().toArray();
        int image = images.length == 0 ? -1 : images[random.nextInt(images.length)];
        switch (random.nextInt(9)) {
          case 0 -> addImage(png(random.nextInt(1 << 24)));
          case 1, 2 -> placeCube(random.nextInt(7) - 3, image);
          case 3 ->
              apply(new Move(Targets.SELECTION, new Vector3d(random.nextFloat(), 0.2, 0), false));
          case 4 ->
              apply(
                  random.nextBoolean()
                      ? new Duplicate(Targets.SELECTION)
                      : new Delete(Targets.SELECTION));
          case 5 -> tint(random.nextInt(1 << 24));
          case 6 -> apply(new ReplaceImage(Math.max(image, 0), png(random.nextInt(1 << 24))));
          case 7 -> apply(new UnloadTextures(image < 0 ? Ids.EMPTY : Ids.of(image)));
          default -> state = past.get(random.nextInt(past.size() / 2, past.size()));
        }
        past.add(state);
        FrameRequest request = request(129 + step % 2, 32);
        RenderedFrame live =
            await(
                new FrameRequest(
                    request.world(), Selection.EMPTY, request.settings(), Overlays.NONE));
        stills.render(World.EMPTY, request.settings());
        ByteBuffer fresh =
            ByteBuffer.wrap(
                stills.render(World.of(state.document()), request.settings()).pixels().rgba());
        for (int at = 0; at < fresh.capacity() / 4; at++) {
          if (argb(live, at, 0) != Integer.rotateRight(fresh.getInt(4 * at), 8)) {
            throw new AssertionError("step " + step + " differs at pixel " + at);
          }
        }
      }
    }
  }

  @Test
  void aSmallBallIsDrawnWithTheLevelThatAStillWaitsFor() throws Exception {
    int sphere =
        state.document().library().models().stream()
            .filter(model -> model.name().equalsIgnoreCase("sphere"))
            .findFirst()
            .orElseThrow()
            .root();
    apply(new Place(sphere, new Vector3d()));
    RenderedFrame live = show();
    try (StillRenderer simplified = new StillRenderer(LodMode.VIEWPORT, warnings::add);
        StillRenderer full = new StillRenderer(warnings::add)) {
      RenderSettings settings = live.request().settings();
      assertThat(live.triangles())
          .isEqualTo(simplified.render(world, settings).triangles())
          .isBetween(12L, full.render(world, settings).triangles() / 2);
    }
    assertThat(colours(live, 0)).containsExactly(PLAIN);
  }

  private void apply(Change edit) {
    state = state.after(edit);
  }

  private LibraryModel cube() {
    return state.document().library().models().get(1);
  }

  @Test
  void aTracedViewIsRefinedAtRestAndBeginsAgainOnlyWhenTheWorldChanges() throws Exception {
    placeCube(0, -1);
    var settings =
        new RenderSettings(FRONT, 32, 8, ShadingMode.TRACED, 1, false, Backdrop.colour(0));
    world = world.update(state.document());
    var request = new FrameRequest(world, Selection.EMPTY, settings, Overlays.NONE);
    RenderedFrame picture = await(request);
    while (picture.paths() < 64) {
      assertThat(pictures.tryAcquire(60, SECONDS)).isTrue();
      picture = viewport.take().orElse(picture);
    }
    assertThat(argb(picture, 16, 6) & 255).isGreaterThan(100);
    assertThat(
            await(new FrameRequest(world, state.selection(), settings, new Overlays(true, true, 1)))
                .paths())
        .isEqualTo(64);
    assertThat(
            await(new FrameRequest(World.EMPTY, Selection.EMPTY, settings, Overlays.NONE)).paths())
        .isLessThan(64);
  }

  private int cubeMesh() {
    Document document = state.document();
    return document.subtrees(Ids.of(cube().root())).stream()
        .map(document.nodes()::mesh)
        .max()
        .orElseThrow();
  }

  private void placeCube(double x, int image) {
    apply(new Place(cube().root(), new Vector3d(x, 0, 0)));
    apply(LookFields.ALL.texture().set(Targets.of(selectedMeshes()), image));
  }

  private void tint(int rgb) {
    apply(new LookFields(0).tint().set(Targets.of(selectedMeshes()), Rgba.ofSrgb(rgb)));
  }

  private Selection selectedMeshes() {
    return Selection.of(state.selection().withDescendants(state.document()));
  }

  private int addImage(ImageFile file) {
    apply(new LibraryUpdate(List.of(), List.of(file)));
    return state.document().model().size(Kind.IMAGE) - 1;
  }

  private static ImageFile png(int rgb) {
    Blob bytes =
        Images.encodePng(new Pixels(1, 1, ByteBuffer.allocate(4).putInt(rgb << 8 | 255).array()));
    return new ImageFile("plain.png", bytes, null);
  }

  private FrameRequest request(int width, int height) {
    world = world.update(state.document());
    var settings =
        new RenderSettings(FRONT, width, height, ShadingMode.UNLIT, 1, false, Backdrop.colour(0));
    return new FrameRequest(world, state.selection(), settings, new Overlays(false, true, 1));
  }

  private RenderedFrame show() throws InterruptedException {
    return await(request(128, 32));
  }

  private RenderedFrame await(FrameRequest request) throws InterruptedException {
    viewport.show(request);
    while (pictures.tryAcquire(60, SECONDS)) {
      Optional<RenderedFrame> picture =
          viewport.take().filter(p -> p.request().equals(request) && p.complete());
      if (picture.isPresent()) {
        return picture.get();
      }
    }
    throw new AssertionError("no picture came; warnings: " + warnings);
  }

  /** The colours half a metre above these points on the X axis. */
  private static List<Integer> colours(RenderedFrame picture, double... xs) {
    List<Integer> colours = new ArrayList<>();
    for (double x : xs) {
      colours.add(argb(picture, (int) (64 + 16 * x), 24) & 0xffffff);
    }
    return colours;
  }

  private static int argb(RenderedFrame picture, int x, int y) {
    return picture
        .pixels()
        .duplicate()
        .order(ByteOrder.LITTLE_ENDIAN)
        .getInt(4 * (y * picture.width() + x));
  }
}
