package dev.diorama.editor.bench;

import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.Toolbox;
import dev.diorama.editor.feature.Toolbox.ToolId;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.feature.library.LibraryDrop;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.feature.transform.DropToSurface;
import dev.diorama.editor.project.Opener;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.Axis;
import dev.diorama.editor.tool.CameraController;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.OptionValue;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.ToolController;
import dev.diorama.editor.tool.ToolOption;
import dev.diorama.editor.tool.TransformMode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntConsumer;
import org.joml.Vector2d;
import org.joml.Vector3d;

/**
 * Times each tool in a scene, and prints a Markdown table. A figure is the elapsed time of one
 * event: the gesture, the edit, the world, the index, the preview and the overlay, but no frame.
 */
public final class ToolTimes {
  private static final int SMALL_RUNS = 200;
  private static final int LARGE_RUNS = 11;

  /** The side of a square of 100,000 metre cells. */
  private static final double SIDE = 316.3;

  private final EditSession session = new EditSession(_ -> {});
  private final CameraController cameraController = new CameraController(session, () -> {});
  private final Toolbox toolbox;
  private final ToolController controller;
  private final Vector3d middle;

  private ToolTimes(Path scene) {
    Document opened = Opener.open(scene, ReadAccess.STRICT, Progress.NONE).value();
    session.open(AddShapes.into(opened), SceneIndex.EMPTY);
    World world = session.world();
    middle = session.index().bounds().centre().setComponent(1, 0);
    int cube =
        world.document().library().models().stream()
            .filter(model -> model.name().equals("cube"))
            .findFirst()
            .orElseThrow()
            .root();
    toolbox =
        new Toolbox(
            session,
            cameraController,
            OptionValue.of(List.of(cube)),
            OptionValue.of(world.document().images().boxed().toList()));
    controller = toolbox.controller();
  }

  public static void main(String[] arguments) {
    ToolTimes times = new ToolTimes(Path.of(arguments[0]));
    System.out.printf(
        Locale.ROOT,
        "| in a scene of %,d instances | median ms | 95th percentile | worst |%n| --- | ---: | ---: | ---: |%n",
        times.session.index().instances());
    times.onePlacedModel();
    times.brushes();
    times.hundredThousand();
  }

  private void onePlacedModel() {
    cameraController.reset(Bounds.of(middle).grown(15, 0), 16.0 / 9);
    toolbox.activate(ToolId.SELECT);
    time("click to select", SMALL_RUNS, run -> click(onSpiral(run)));
    toolbox.activate(ToolId.STAMP);
    time("stamp: move the preview", SMALL_RUNS, run -> controller.move(onSpiral(run)));
    time("stamp: click", SMALL_RUNS, run -> click(onSpiral(run)));
    // The stamps have piled up out of view, so it starts again with one.
    session.history().goTo(0);
    click(onSpiral(0));
    toolbox.activate(ToolId.MOVE);
    for (TransformMode mode : TransformMode.values()) {
      transform(mode.name().toLowerCase(Locale.ROOT) + " one model", mode, false, SMALL_RUNS);
    }
    transform("duplicate and move one model", TransformMode.MOVE, true, SMALL_RUNS);
    toolbox.transformOptions().snap().value().set(true);
    toolbox.transformOptions().snapTarget().next();
    transform("move one model, snapping to vertices", TransformMode.MOVE, false, SMALL_RUNS);
    toolbox.transformOptions().snap().value().set(false);
    time(
        "drop one model on the surface",
        SMALL_RUNS,
        run -> session.history().apply(new DropToSurface(session.targets(), run % 2 == 0)));
    LibraryDrop drop = LibraryDrop.ofLook(session, LookFields::texture, 0);
    time("drag a texture over instances", SMALL_RUNS, run -> drop.move(onSpiral(run)));
    drop.cancel();
    session.history().goTo(0);
  }

  private void brushes() {
    toolbox.activate(ToolId.TILES);
    time("tile brush: move the preview", SMALL_RUNS, run -> controller.move(onSpiral(run)));
    stroke("tile brush: a move of a stroke", ToolId.TILES);
    stroke("texture brush: a move of a stroke", ToolId.TEXTURE_BRUSH);
    stroke("scatter brush: a move of a stroke", ToolId.SCATTER_BRUSH);
    stroke("eraser: a move of a stroke", ToolId.ERASER);
    stroke("path: a move while drawing", ToolId.PATH);
    toolbox.activate(ToolId.SELECT);
    session.history().goTo(0);
  }

  private void hundredThousand() {
    cameraController.viewFrom(Axis.Y.direction());
    cameraController.frame(session.index().bounds(), 16.0 / 9);
    Bounds all = session.index().bounds();
    controller.press(at(all.min().sub(middle).sub(1, 0, 1)));
    time(
        "box select everything",
        LARGE_RUNS,
        run -> controller.move(at(all.max().sub(middle).add(run + 1, 0, 1))));
    controller.cancel();

    fill("tile brush: fill 100,000 cells", ToolId.TILES, "Mode");
    fill("scatter 100,000 in a grid", ToolId.PATTERN, "Pattern");

    toolbox.activate(ToolId.SELECT);
    controller.press(corner(-1, 0));
    controller.release(corner(1, 0));
    String selected = String.format(Locale.ROOT, "%,d", session.selection().size());
    transform("move " + selected, TransformMode.MOVE, false, LARGE_RUNS);
    transform("rotate " + selected, TransformMode.ROTATE, false, LARGE_RUNS);
    transform("duplicate and move " + selected, TransformMode.MOVE, true, LARGE_RUNS);
    timeEdit(
        "drop " + selected + " on the surface",
        () -> session.history().apply(new DropToSurface(session.targets(), false)));

    Runnable cover =
        () -> {
          toolbox.activate(ToolId.COVER);
          ((ToolOption.Amount) option("Scale")).set(0.74);
          controller.type(ToolController.ENTER);
        };
    int before = session.index().instances();
    cover.run();
    int scattered = session.index().instances() - before;
    session.history().undo();
    timeEdit(
        String.format(Locale.ROOT, "scatter %,d over %s surfaces", scattered, selected), cover);
  }

  private void transform(String what, TransformMode mode, boolean copying, int runs) {
    toolbox.beginTransform(mode, copying, view(), onSpiral(-1));
    time(what, runs, run -> controller.move(onSpiral(run)));
    controller.cancel();
  }

  private void stroke(String what, ToolId tool) {
    toolbox.activate(tool);
    controller.press(onSpiral(-1));
    time(what, SMALL_RUNS, run -> controller.move(onSpiral(run)));
    controller.finish();
  }

  /** Drags over 100,000 cells, with the second of the tool's choices. */
  private void fill(String what, ToolId tool, String choice) {
    toolbox.activate(tool);
    ((ToolOption.Choice<?>) option(choice)).next();
    controller.press(corner(-1, 0));
    time(what, LARGE_RUNS, run -> controller.move(corner(1, run % 2)));
    controller.cancel();
  }

  private ToolOption option(String name) {
    return controller.tool().options().stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private void click(Pointer pointer) {
    controller.press(pointer);
    controller.release(pointer);
  }

  private Projection view() {
    return new Projection(cameraController.camera(), 1920, 1080);
  }

  /** On a spiral about the scene's middle, half a metre further at each run. */
  private Pointer onSpiral(int run) {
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
    time(what, LARGE_RUNS, _ -> edit.run(), () -> session.history().undo());
  }

  private void time(String what, int runs, IntConsumer event) {
    time(what, runs, event, () -> {});
  }

  private void time(String what, int runs, IntConsumer event, Runnable between) {
    double[] millis = new double[runs];
    for (int run = 0; run < runs; run++) {
      session.index();
      long start = System.nanoTime();
      event.accept(run);
      session.index();
      controller.preview();
      controller.overlay(session.world(), session.selection(), view());
      millis[run] = (System.nanoTime() - start) / 1e6;
      between.run();
    }
    Arrays.sort(millis);
    System.out.printf(
        Locale.ROOT,
        "| %s | %,.2f | %,.1f | %,.1f |%n",
        what,
        millis[runs / 2],
        millis[runs * 95 / 100],
        millis[runs - 1]);
  }
}
