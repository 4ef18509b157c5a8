package dev.diorama.editor.bench;

import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.edit.DropToSurface;
import dev.diorama.editor.edit.Import;
import dev.diorama.editor.edit.State;
import dev.diorama.editor.project.Opener;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.Axis;
import dev.diorama.editor.tool.CameraController;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.LibraryDrop;
import dev.diorama.editor.tool.OptionValue;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.ToolController;
import dev.diorama.editor.tool.ToolOption;
import dev.diorama.editor.tool.Toolbox;
import dev.diorama.editor.tool.Toolbox.Name;
import dev.diorama.editor.tool.TransformMode;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntConsumer;
import org.joml.Vector2d;
import org.joml.Vector3d;

/**
 * Times each tool in a scene, and prints a Markdown table. A figure is the CPU time of this thread
 * for one event: the gesture, the edit, the world, the index, the ghost and the marks, but no
 * frame.
 */
public final class ToolTimes {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final int SMALL_RUNS = 200;
  private static final int LARGE_RUNS = 5;

  /** The side of a square of 100,000 metre cells. */
  private static final double SIDE = 316.3;

  private final EditSession bench = new EditSession(() -> {});
  private final CameraController navigator = new CameraController(bench, () -> {});
  private final Toolbox toolbox;
  private final ToolController hand;
  private final Vector3d middle;

  private ToolTimes(Path scene) {
    Document opened = Opener.open(scene, ReadAccess.STRICT, Progress.NONE).value();
    World world = World.of(new State(opened).after(Import.basicShapes()).document());
    bench.open(world, SceneIndex.EMPTY);
    middle = bench.index().bounds().centre().setComponent(1, 0);
    int cube =
        world.document().library().models().stream()
            .filter(model -> model.name().equals("cube"))
            .findFirst()
            .orElseThrow()
            .id();
    toolbox =
        new Toolbox(
            bench,
            navigator,
            OptionValue.of(List.of(cube)),
            OptionValue.of(world.document().images().boxed().toList()));
    hand = toolbox.hand();
  }

  public static void main(String[] arguments) {
    ToolTimes times = new ToolTimes(Path.of(arguments[0]));
    System.out.printf(
        Locale.ROOT,
        "| in a scene of %,d instances | median ms | 95th percentile | worst |%n| --- | ---: | ---: | ---: |%n",
        times.bench.index().instances());
    times.onePlacedModel();
    times.brushes();
    times.hundredThousand();
  }

  private void onePlacedModel() {
    navigator.reset(Bounds.of(middle).grown(15, 0), 16.0 / 9);
    toolbox.take(Name.SELECT);
    time("click to select", SMALL_RUNS, run -> click(wandering(run)));
    toolbox.take(Name.STAMP);
    time("stamp: move the ghost", SMALL_RUNS, run -> hand.move(wandering(run)));
    time("stamp: click", SMALL_RUNS, run -> click(wandering(run)));
    toolbox.take(Name.MOVE);
    for (TransformMode motion : TransformMode.values()) {
      grab(motion.name().toLowerCase(Locale.ROOT) + " one model", motion, false, SMALL_RUNS);
    }
    grab("duplicate and move one model", TransformMode.MOVE, true, SMALL_RUNS);
    toolbox.guides().snap().value().set(true);
    toolbox.guides().snapTarget().next();
    grab("move one model, snapping to vertices", TransformMode.MOVE, false, SMALL_RUNS);
    toolbox.guides().snap().value().set(false);
    time(
        "drop one model on the surface",
        SMALL_RUNS,
        run -> bench.history().apply(new DropToSurface(bench.index(), run % 2 == 0)));
    LibraryDrop drop = LibraryDrop.ofLook(bench, "Texture", look -> look.withImage(0));
    time("drag a texture over instances", SMALL_RUNS, run -> drop.move(wandering(run)));
    drop.cancel();
    bench.history().goTo(0);
  }

  private void brushes() {
    toolbox.take(Name.TILES);
    time("tile brush: move the ghost", SMALL_RUNS, run -> hand.move(wandering(run)));
    stroke("tile brush: a move of a stroke", Name.TILES);
    stroke("texture brush: a move of a stroke", Name.TEXTURE_BRUSH);
    stroke("scatter brush: a move of a stroke", Name.SCATTER_BRUSH);
    stroke("eraser: a move of a stroke", Name.ERASER);
    stroke("path: a move while drawing", Name.PATH);
    toolbox.take(Name.SELECT);
    bench.history().goTo(0);
  }

  private void hundredThousand() {
    navigator.viewFrom(Axis.Y.direction());
    navigator.frame(bench.index().bounds(), 16.0 / 9);
    Bounds all = bench.index().bounds();
    hand.press(at(all.min().sub(middle).sub(1, 0, 1)));
    time(
        "box select everything",
        LARGE_RUNS,
        run -> hand.move(at(all.max().sub(middle).add(run + 1, 0, 1))));
    hand.cancel();

    sweep("tile brush: fill 100,000 cells", Name.TILES, "Mode");
    sweep("scatter 100,000 in a grid", Name.PATTERN, "Pattern");

    toolbox.take(Name.SELECT);
    hand.press(corner(-1, 0));
    hand.release(corner(1, 0));
    String selected = String.format(Locale.ROOT, "%,d", bench.selection().size());
    grab("move " + selected, TransformMode.MOVE, false, LARGE_RUNS);
    grab("rotate " + selected, TransformMode.ROTATE, false, LARGE_RUNS);
    grab("duplicate and move " + selected, TransformMode.MOVE, true, LARGE_RUNS);
    timeEdit(
        "drop " + selected + " on the surface",
        () -> bench.history().apply(new DropToSurface(bench.index(), false)));

    Runnable cover =
        () -> {
          toolbox.take(Name.COVER);
          ((ToolOption.Amount) option("Scale")).set(0.74);
          hand.type(ToolController.ENTER);
        };
    int before = bench.index().instances();
    cover.run();
    int scattered = bench.index().instances() - before;
    bench.history().undo();
    timeEdit(
        String.format(Locale.ROOT, "scatter %,d over %s surfaces", scattered, selected), cover);
  }

  private void grab(String what, TransformMode motion, boolean copying, int runs) {
    toolbox.grab(motion, copying, view(), wandering(-1));
    time(what, runs, run -> hand.move(wandering(run)));
    hand.cancel();
  }

  private void stroke(String what, Name tool) {
    toolbox.take(tool);
    hand.press(wandering(-1));
    time(what, SMALL_RUNS, run -> hand.move(wandering(run)));
    hand.finish();
  }

  /** Drags over 100,000 cells, with the second of the tool's choices. */
  private void sweep(String what, Name tool, String choice) {
    toolbox.take(tool);
    ((ToolOption.Choice<?>) option(choice)).next();
    hand.press(corner(-1, 0));
    time(what, LARGE_RUNS, run -> hand.move(corner(1, run % 2)));
    hand.cancel();
  }

  private ToolOption option(String name) {
    return hand.tool().options().stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private void click(Pointer pointer) {
    hand.press(pointer);
    hand.release(pointer);
  }

  private Projection view() {
    return new Projection(navigator.camera(), 1920, 1080);
  }

  /** On a spiral about the scene's middle, half a metre further at each run. */
  private Pointer wandering(int run) {
    return at(new Vector3d(8 + run / 50.0, 0, 0).rotateY(run / 20.0));
  }

  private Pointer corner(int side, double beyond) {
    return at(new Vector3d(side * SIDE / 2 + beyond, 0, side * SIDE / 2));
  }

  private Pointer at(Vector3d fromMiddle) {
    Vector2d seen = view().project(fromMiddle.add(middle));
    return new Pointer(view(), seen.x, seen.y, false, false);
  }

  private void timeEdit(String what, Runnable edit) {
    time(what, LARGE_RUNS, _ -> edit.run(), () -> bench.history().undo());
  }

  private void time(String what, int runs, IntConsumer event) {
    time(what, runs, event, () -> {});
  }

  private void time(String what, int runs, IntConsumer event, Runnable between) {
    double[] millis = new double[runs];
    for (int run = 0; run < runs; run++) {
      bench.index();
      long start = THREADS.getCurrentThreadCpuTime();
      event.accept(run);
      bench.index();
      hand.ghost();
      hand.marks(bench.world(), bench.selection(), view());
      millis[run] = (THREADS.getCurrentThreadCpuTime() - start) / 1e6;
      between.run();
    }
    Arrays.sort(millis);
    System.out.printf(
        Locale.ROOT,
        "| %s | %,.1f | %,.1f | %,.1f |%n",
        what,
        millis[runs / 2],
        millis[runs * 95 / 100],
        millis[runs - 1]);
  }
}
