package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.User.act;
import static dev.diorama.editor.ui.User.ask;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.Delete;
import dev.diorama.editor.feature.hierarchy.Duplicate;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.feature.transform.Move;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.VirtualGrid;
import dev.diorama.editor.viewport.RenderedFrame;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import org.joml.Vector3d;
import org.testfx.api.FxRobot;

/** Times a real window with a large scene open, and prints a table. ./bench runs it. */
final class WindowTimes {
  private static final Vector3d UP = new Vector3d(0, 1, 0);
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final int FEW = 3;
  private static final int MANY = 21;

  /** In milliseconds: an action up to the end of the next layout, and the wait for its picture. */
  private record Cost(double cpu, double untilShown) {}

  private final User user;
  private final Editor editor;
  private final List<Runnable> afterLayout = new ArrayList<>();

  private WindowTimes(User user) {
    this.user = user;
    this.editor = user.editor();
    act(() ->
        user.root()
            .getScene()
            .addPostLayoutPulseListener(() -> {
              afterLayout.forEach(Runnable::run);
              afterLayout.clear();
            }));
  }

  /**
   * The arguments are a scene with groups of instances, a folder to work in, and any of the parts
   * one, tree, all, images and orbit.
   */
  public static void main(String[] args) throws Exception {
    // The window's own handler would put a failure in a log that nobody reads.
    Thread.currentThread()
        .setUncaughtExceptionHandler((_, failure) -> {
          failure.printStackTrace();
          System.exit(1);
        });
    Path work = Path.of(args[1]);
    List<String> parts = List.of(args).subList(2, args.length);
    System.out.println(
        "| action | JavaFX thread's CPU, ms | until it shows, ms |\n| --- | ---: | ---: |");
    long empty = heap();
    Path opened = parts.contains("all") ? project(Path.of(args[0]), work) : Path.of(args[0]);
    try (User user = new User(Files.createTempDirectory(work, "home"), opened)) {
      WindowTimes times = new WindowTimes(user);
      user.picture();
      long bytes = heap() - empty;
      for (String part : parts) {
        switch (part) {
          case "one" -> times.oneModel();
          case "tree" -> times.tree();
          case "all" -> times.everything(bytes);
          case "images" -> times.manyImages(work.resolve("pictures"));
          case "orbit" -> times.orbit();
          default -> throw new IllegalArgumentException(part);
        }
      }
    }
    System.exit(0);
  }

  private static Path project(Path scene, Path work) {
    Path project = work.resolve("large.diorama");
    Document document = Fixtures.read(scene);
    long began = System.nanoTime();
    ProjectFile.write(document, project, Progress.NONE);
    System.out.printf("| save the project, in the background | | %.0f |%n", since(began));
    began = System.nanoTime();
    var _ = SceneIndex.EMPTY.update(World.of(Scenes.read(project)));
    System.out.printf(
        "| open the project and index it, before the first frame | | %.0f |%n", since(began));
    return project;
  }

  private void oneModel() {
    time("select one instance", MANY, turn -> editor.select(Selection.of(1000 * turn + 7)));
    time("move it", MANY, _ -> editor.apply(new Move(editor.targets(), UP, false)));
    time(
        "retexture it",
        MANY,
        turn -> editor.apply(new LookFields(0).texture().set(editor.targets(), -(turn % 2))));
    time("undo", MANY, _ -> editor.history().undo());
  }

  private void tree() {
    VirtualGrid tree = ask(() -> (VirtualGrid) user.root().lookup("#tree"));
    time("scroll the tree by a page", MANY, turn -> tree.reveal(40 * turn));
    act(() -> editor.select(Selection.of(editor.document().roots().get(500))));
    time(
        "expand or collapse a group of 1,000",
        MANY,
        turn ->
            tree.fireEvent(
                new KeyEvent(
                    KeyEvent.KEY_PRESSED,
                    "",
                    "",
                    turn % 2 == 0 ? KeyCode.RIGHT : KeyCode.LEFT,
                    false,
                    false,
                    false,
                    false)));
    TextField search = ask(() -> (TextField) user.root().lookup("#tree-search"));
    double[] waits = new double[2 * FEW + 1];
    for (int turn = 0; turn < waits.length; turn++) {
      String query = "road " + (77 + turn);
      long began = System.nanoTime();
      act(() -> search.setText(query));
      await(() ->
          user.root().lookupAll(".muted").stream()
              .anyMatch(node -> node instanceof Label label && label.getText().endsWith(" found")));
      waits[turn] = since(began);
      act(search::clear);
    }
    System.out.printf("| search the tree | | %.0f |%n", median(waits));
  }

  private void everything(long heapBytes) {
    System.out.printf(
        "| heap with the scene open: %d bytes an instance | | |%n",
        heapBytes / ask(editor.instances()::get));
    time("select all", FEW, turn -> editor.select(Selection.all(editor.document()).without(turn)));
    act(() -> editor.select(Selection.all(editor.document())));
    time("move all", FEW, _ -> editor.apply(new Move(editor.targets(), UP, false)));
    time("undo that", FEW, _ -> editor.history().undo());
    time(
        "retexture all",
        FEW,
        turn -> editor.apply(LookFields.ALL.texture().set(editor.targets(), -(turn % 2))));
    timeWithUndo("duplicate all", Duplicate::new);
    timeWithUndo("delete all", Delete::new);
    act(() -> editor.select(Selection.EMPTY));
  }

  private void manyImages(Path folder) throws IOException {
    byte[] rgba = new byte[4 << 20];
    Random random = new Random(1);
    for (int at = 0; at < rgba.length; at++) {
      rgba[at] = (byte) (at % 4 == 3 ? 255 : at / 4 % 1024 / 8 + random.nextInt(4));
    }
    Blob png = Images.encodePng(new Pixels(1024, 1024, rgba));
    Files.createDirectories(folder);
    for (int i = 0; i < 1000; i++) {
      // Bytes past a PNG's end make it another file, at no cost.
      Files.write(folder.resolve(i + ".png"), Arrays.copyOf(png.toArray(), png.size() + i));
    }
    user.picture();
    long began = System.nanoTime();
    long cpu = processCpu();
    user.dropsFiles(folder);
    Node grid = ask(() -> user.root().lookup("#textures"));
    double pause = 0;
    double firstRow = 0;
    for (boolean reading = true; reading || firstRow == 0; nap()) {
      long asked = System.nanoTime();
      reading = !ask(() -> user.context().jobs().running().isEmpty());
      pause = Math.max(pause, since(asked));
      asked = System.nanoTime();
      if (firstRow == 0 && ask(() -> thumbnails(grid)) >= 8) {
        firstRow = since(began);
      }
      pause = Math.max(pause, since(asked));
    }
    System.out.printf(
        "| import 1,000 PNGs of 1024x1024, to a row of thumbnails | | %.0f |%n", firstRow);
    System.out.printf(
        "| to the last file: %.1f cores busy, longest pause %.0f ms | | %.0f |%n",
        (processCpu() - cpu) / 1e6 / since(began), pause, since(began));
  }

  private static long thumbnails(Node grid) {
    return grid.lookupAll(".facts").stream()
        .filter(node -> ((Label) node).getText().startsWith("1024"))
        .count();
  }

  /** Drags the view round for some seconds, and counts the pictures after the first second. */
  private void orbit() {
    Point2D middle = user.find("#viewport");
    FxRobot robot = new FxRobot();
    var mouse = robot.robotContext().getMouseRobot();
    mouse.move(middle);
    mouse.press(MouseButton.MIDDLE);
    List<Double> arrivals = new CopyOnWriteArrayList<>();
    long began = System.nanoTime();
    act(() -> user.pictures().subscribe(() -> arrivals.add(since(began))));
    while (since(began) < 8000) {
      mouse.moveNoWait(middle.add(200 * Math.sin(since(began) / 3000), 0));
      LockSupport.parkNanos(16_000_000);
    }
    List<Double> counted = arrivals.stream().filter(at -> at > 1000).toList();
    RenderedFrame last = ask(user.pictures()::getValue);
    mouse.release(MouseButton.MIDDLE);
    double each = (counted.getLast() - counted.getFirst()) / (counted.size() - 1);
    System.out.printf(
        "| orbit %,d instances: %.1f frames a second, at %dx%d | | %.0f |%n",
        ask(editor.instances()::get), 1000 / each, last.width(), last.height(), each);
  }

  private void time(String name, int turns, IntConsumer action) {
    print(
        name, IntStream.range(0, turns).mapToObj(turn -> once(() -> action.accept(turn))).toList());
  }

  private void timeWithUndo(String name, Function<Targets, Edit> edit) {
    List<Cost> doing = new ArrayList<>();
    List<Cost> undoing = new ArrayList<>();
    for (int turn = 0; turn < FEW; turn++) {
      doing.add(once(() -> editor.apply(edit.apply(editor.targets()))));
      undoing.add(once(editor.history()::undo));
    }
    print(name, doing);
    print("undo that", undoing);
  }

  private Cost once(Runnable action) {
    long began = System.nanoTime();
    CompletableFuture<Long> spent = new CompletableFuture<>();
    act(() -> {
      long before = THREADS.getCurrentThreadCpuTime();
      action.run();
      // The window asks for its picture in a later event, which is counted too.
      Platform.runLater(() -> {
        afterLayout.add(() -> spent.complete(THREADS.getCurrentThreadCpuTime() - before));
        Platform.requestNextPulse();
      });
    });
    double cpu = spent.join() / 1e6;
    await(user::isUpToDate);
    return new Cost(cpu, since(began));
  }

  private static void print(String name, List<Cost> costs) {
    System.out.printf(
        "| %s | %.1f | %.0f |%n",
        name,
        median(costs.stream().mapToDouble(Cost::cpu).toArray()),
        median(costs.stream().mapToDouble(Cost::untilShown).toArray()));
  }

  private static long processCpu() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
  }

  private static void await(BooleanSupplier condition) {
    while (!ask(condition::getAsBoolean)) {
      nap();
    }
  }

  private static void nap() {
    LockSupport.parkNanos(4_000_000);
  }

  private static long heap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  private static double since(long began) {
    return (System.nanoTime() - began) / 1e6;
  }

  private static double median(double[] values) {
    Arrays.sort(values);
    return values[values.length / 2];
  }
}
