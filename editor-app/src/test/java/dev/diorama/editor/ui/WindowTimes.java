package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.User.act;
import static dev.diorama.editor.ui.User.ask;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.Delete;
import dev.diorama.editor.edit.Dress;
import dev.diorama.editor.edit.Duplicate;
import dev.diorama.editor.edit.Move;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.VirtualGrid;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.joml.Vector3f;

/** Times a real window with a large scene open, and prints a table. ./bench runs it. */
final class WindowTimes {
  private static final Vector3f UP = new Vector3f(0, 1, 0);
  private static final int FEW = 3;
  private static final int MANY = 21;

  private final User user;
  private final Editor editor;

  private WindowTimes(User user) {
    this.user = user;
    this.editor = user.editor();
  }

  /** The arguments are a scene with groups of instances, and a folder to work in. */
  public static void main(String[] args) throws Exception {
    Path work = Path.of(args[1]);
    System.out.println(
        "| action | JavaFX thread's CPU, ms | until it shows, ms |\n| --- | --- | --- |");
    long bytes = projectTimes(Path.of(args[0]), work.resolve("large.diorama"));
    try (User user = new User(work.resolve("home"), work.resolve("large.diorama"))) {
      WindowTimes times = new WindowTimes(user);
      user.picture();
      System.out.printf(
          "| heap with the scene open: %d bytes an instance | | |%n",
          (heap() - bytes) / ask(times.editor.instances()::get));
      times.oneModel();
      times.tree();
      times.everything();
      times.manyImages(work.resolve("pictures"));
    }
    System.exit(0);
  }

  /** Returns the heap that is in use with no scene open. */
  private static long projectTimes(Path scene, Path project) {
    long empty = heap();
    Document document = Fixtures.read(scene);
    long began = System.nanoTime();
    ProjectFile.write(document, project, Progress.NONE);
    System.out.printf("| save the project, in the background | | %.0f |%n", since(began));
    began = System.nanoTime();
    var _ = SceneIndex.EMPTY.update(World.of(ProjectFile.read(project)));
    System.out.printf(
        "| open the project and index it, before the first frame | | %.0f |%n", since(began));
    return empty;
  }

  private void oneModel() {
    time("select one instance", MANY, turn -> editor.select(Selection.of(1000 * turn + 7)));
    time("move it", MANY, _ -> editor.apply(new Move(editor.bench().world(), UP)));
    time(
        "retexture it",
        MANY,
        turn -> editor.apply(Dress.withImage(editor.selection(), 0, -(turn % 2))));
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

  private void everything() {
    time("select all", FEW, turn -> editor.select(Selection.all(editor.document()).without(turn)));
    act(() -> editor.select(Selection.all(editor.document())));
    time("move all", FEW, _ -> editor.apply(new Move(editor.bench().world(), UP)));
    time("undo that", FEW, _ -> editor.history().undo());
    time(
        "retexture all",
        FEW,
        turn ->
            editor.apply(Dress.withImage(editor.bench().dressed(), Dress.EVERY_SLOT, -(turn % 2))));
    time("duplicate all", 1, _ -> editor.apply(new Duplicate()));
    time("undo the duplicate", 1, _ -> editor.history().undo());
    time("delete all", 1, _ -> editor.apply(new Delete()));
    time("undo the deletion", 1, _ -> editor.history().undo());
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
    user.dropsFiles(folder);
    double pause = 0;
    for (boolean shown = false; !shown; ) {
      long asked = System.nanoTime();
      shown =
          ask(() ->
              user.root().lookupAll("#textures .facts").stream()
                      .filter(node -> ((Label) node).getText().startsWith("1024"))
                      .count()
                  >= 8);
      pause = Math.max(pause, since(asked));
      nap();
    }
    System.out.printf(
        "| import 1,000 PNGs of 1024x1024: the longest pause, and a row of thumbnails | %.0f | %.0f |%n",
        pause, since(began));
  }

  /**
   * Prints the medians of the action with the layout that it causes, and of the wait for its
   * picture.
   */
  private void time(String name, int turns, IntConsumer action) {
    double[] cpu = new double[turns];
    double[] waits = new double[turns];
    for (int i = 0; i < turns; i++) {
      int turn = i;
      long began = System.nanoTime();
      cpu[i] =
          ask(() -> {
            long before = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            action.accept(turn);
            user.root().applyCss();
            user.root().layout();
            return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - before) / 1e6;
          });
      await(user::isUpToDate);
      waits[i] = since(began);
    }
    System.out.printf("| %s | %.1f | %.0f |%n", name, median(cpu), median(waits));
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
