package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.User.act;
import static dev.diorama.editor.ui.User.ask;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.editor.RandomEdits;
import dev.diorama.editor.document.History;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.library.UnloadTextures;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.feature.recipe.HashRandom;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.ui.actions.MenuEntry;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.viewport.FaultInjectingDevice;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import javafx.geometry.Point2D;

/**
 * Works at random in a real window, to find what leaks. Each round ends by undoing all its work, so
 * that memory is always measured with the same scene open. The rounds of the first third of the
 * time are then played again and again: the driver compiles a pipeline for each kind of surface
 * that it first meets, and keeps it, which is no leak. scripts/soak.sh runs it.
 */
final class Soak {
  private static final int STEPS_IN_A_ROUND = 50;
  private static final int MAX_WIDTH = 1400;
  private static final int MAX_HEIGHT = 800;
  private static final List<String> VIEWS =
      List.of(
          "Lit",
          "Unlit",
          "Wireframe",
          "Frame everything",
          "Frame selection",
          "Opposite view",
          "Perspective or orthographic",
          "Light theme",
          "History");

  private final User user;
  private final Path folder;
  private final List<Path> files;
  private final Map<String, Integer> counts = new TreeMap<>();
  private Random random;
  private RandomEdits edits;

  private Soak(User user, long seed, Path folder) {
    this.user = user;
    this.folder = folder;
    random = new Random(seed);
    files = filesToImport(folder.resolve("imports"));
  }

  /** The arguments are the seed, the minutes, and an empty folder to work in. */
  public static void main(String[] args) {
    try {
      soak(Long.parseLong(args[0]), Duration.ofMinutes(Long.parseLong(args[1])), Path.of(args[2]));
      System.out.println("Memory is flat, and there was no validation message and no error.");
      System.exit(0);
    } catch (Exception | AssertionError e) {
      System.getLogger("soak").log(System.Logger.Level.ERROR, "The soak failed", e);
      System.exit(1);
    }
  }

  private static void soak(long seed, Duration length, Path folder) throws Exception {

    Path project = folder.resolve("soak.diorama");
    ProjectFile.write(new RandomEdits(seed, folder).after(40), project, Progress.NONE);
    FaultInjectingDevice device = new FaultInjectingDevice();
    Footprints footprints = new Footprints();
    try (User user = new User(device.viewport(), folder, project)) {
      Soak soak = new Soak(user, seed, folder);
      LargeModelSession.play(user, soak.random, folder, soak::runs, soak::settle);
      user.dropsFiles(project);
      user.seesTitle("soak - Diorama");
      soak.drawLargestFrame();
      Instant start = Instant.now();
      int distinct = 0;
      for (int round = 0; Instant.now().isBefore(start.plus(length)); round++) {
        distinct += Instant.now().isBefore(start.plus(length.dividedBy(3))) ? 1 : 0;
        soak.round(new HashRandom(seed).of(round % distinct).state());
        user.hasMetNoFault();
        System.out.println(footprints.take(device.bytesInUse()));
      }
      System.out.println(soak.counts);
      assertThat(device.timesOpened()).as("renderers, one more for each failed frame").isOne();
    }
    System.out.println(footprints.summary());
    assertThat(footprints.growing()).as("memory that grows").isEmpty();
  }

  /**
   * The per-pixel buffers keep their largest size. Whether a step lasts until its multisampled
   * frame is up to timing, so they could else grow in any round.
   */
  private void drawLargestFrame() {
    user.resizes(MAX_WIDTH, MAX_HEIGHT);
    user.dropsFiles(user.find("#viewport"), files.getFirst());
    settle();
    user.sees(
        () -> assertThat(user.pictures().getValue().request().settings().samples()).isEqualTo(4));
    goBack();
  }

  private void round(long seed) {
    random = new Random(seed);
    edits = new RandomEdits(random.nextLong(), folder);
    for (int step = 0; step < STEPS_IN_A_ROUND; step++) {
      counts.merge(step(), 1, Integer::sum);
      settle();
    }
    goBack();
  }

  private String step() {
    int choice = random.nextInt(20);
    return switch (choice) {
      case 0, 1 -> does("imports", () -> user.dropsFiles(any(files)));
      case 2 -> does("unloads", () -> act(this::unload));
      case 3, 4 -> does("retextures", () -> act(this::retexture));
      case 5, 6 ->
          does(
              "resizes",
              () -> user.resizes(random.nextInt(900, MAX_WIDTH), random.nextInt(520, MAX_HEIGHT)));
      case 7 -> does("saves", () -> runs("Save"));
      case 8 -> does("changes of view", () -> runs(any(VIEWS)));
      case 9 -> does("drags", () -> user.drags(inViewport(), inViewport()));
      case 10 ->
          does("undos", () -> act(() -> history().goTo(history().position() - random.nextInt(4))));
      default -> does("edits", () -> act(() -> edits.step(history())));
    };
  }

  private static String does(String kind, Runnable step) {
    step.run();
    return kind;
  }

  private void retexture() {
    Selection all = Selection.all(user.editor().document());
    images().stream()
        .reduce((_, last) -> last)
        .ifPresent(image -> history().apply(LookFields.ALL.texture().set(Targets.of(all), image)));
  }

  private void unload() {
    if (!images().isEmpty()) {
      history().apply(new UnloadTextures(Ids.of(any(images()))));
    }
  }

  private List<Integer> images() {
    return user.editor().document().images().boxed().toList();
  }

  private Point2D inViewport() {
    return user.find("#viewport").add(random.nextInt(-60, 60), random.nextInt(-40, 40));
  }

  private void runs(String title) {
    act(() -> action(title).run());
  }

  private Action action(String title) {
    return user.commands().stream()
        .map(MenuEntry::action)
        .filter(action -> action.title().getValue().equals(title))
        .findFirst()
        .orElseThrow();
  }

  private void goBack() {
    act(() -> {
      history().goTo(0);
      history().forget();
      user.editor().select(Selection.EMPTY);
      user.context().notices().dismiss();
    });
    Stream.of("Light theme", "History")
        .filter(title -> ask(() -> action(title).checked().get()))
        .forEach(this::runs);
    user.resizes(1100, 700);
    settle();
  }

  private void settle() {
    user.sees(() -> assertThat(user.context().jobs().running()).isEmpty());
    user.picture();
  }

  private History history() {
    return user.editor().history();
  }

  private <T> T any(List<T> all) {
    return all.get(random.nextInt(all.size()));
  }

  private List<Path> filesToImport(Path folder) {
    List<Path> made = new ArrayList<>();
    made.add(TestModels.everything(UserFolders.made(folder).resolve("everything.gltf"), false));
    for (BasicShape shape : BasicShape.values()) {
      made.add(Fixtures.model(folder.resolve(shape + ".glb"), shape));
    }
    for (int side = 2; side <= 1024; side *= 2) {
      byte[] noise = new byte[4 * side * side];
      random.nextBytes(noise);
      made.add(folder.resolve(side + ".png"));
      AtomicFile.write(made.getLast(), Images.encodePng(new Pixels(side, side, noise))::writeTo);
    }
    return made;
  }
}
