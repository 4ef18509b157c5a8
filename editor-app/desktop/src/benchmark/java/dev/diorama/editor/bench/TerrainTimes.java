package dev.diorama.editor.bench;

import dev.diorama.assets.Progress;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.History;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.FeatureRegistry;
import dev.diorama.editor.feature.Toolbox;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.CurvePoint;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.feature.road.AddRoad;
import dev.diorama.editor.feature.scatter.Scatter;
import dev.diorama.editor.feature.scatter.Scattering;
import dev.diorama.editor.feature.terrain.AddTerrain;
import dev.diorama.editor.feature.terrain.TerrainFeature;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.Axis;
import dev.diorama.editor.tool.CameraController;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.OptionValue;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.ToolController;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Vector2d;
import org.joml.Vector3d;

/**
 * Times a terrain of 4,096 by 4,096 cells with a road and a million scattered instances, and prints
 * a Markdown table. An event is the gesture, the edit, the world and the index, but no frame. Its
 * argument is a folder for the project.
 */
public final class TerrainTimes {
  private static final double SIDE = 4096;

  private final EditSession session = new EditSession(_ -> {});
  private final CameraController camera = new CameraController(session, () -> {});
  private final Toolbox toolbox =
      new Toolbox(session, camera, OptionValue.of(List.of()), OptionValue.of(List.of()));
  private final ToolController controller = toolbox.controller();

  private TerrainTimes() {}

  public static void main(String[] arguments) {
    System.out.printf(
        "| 4,096 x 4,096 cells | median ms | 95th percentile |%n| --- | ---: | ---: |%n");
    Path project = Path.of(arguments[0], "terrain.diorama");
    new TerrainTimes().edit(project);
    time(
        "open the project",
        3,
        _ -> SceneIndex.EMPTY.update(World.of(ProjectFile.read(project).value())).instances());
  }

  private void edit(Path project) {
    session.open(AddShapes.into(Document.empty()), SceneIndex.EMPTY);
    History history = session.history();
    event(
        "make the terrain",
        1,
        _ ->
            history.apply(
                new AddTerrain("", new Vector2d(SIDE), null, 120.0, 700, 1, (int) SIDE).change()));
    int terrain = session.selection().active();
    List<CurvePoint> points =
        IntStream.rangeClosed(-32, 32)
            .mapToObj(i -> CurvePoint.of(60 * i, 90 * Math.sin(0.7 * i)))
            .toList();
    event(
        "add a road of 5 km",
        1,
        _ -> history.apply(new AddRoad("", terrain, points, 6, false, -1)));
    int road = session.selection().active();
    int model = session.document().library().models().get(1).root();
    event(
        "scatter",
        1,
        _ ->
            history.apply(
                new Scatter(
                    "",
                    List.of(new Scattering.Choice(model, 1)),
                    Ids.of(terrain),
                    Ids.of(terrain),
                    2.0,
                    0.063,
                    null,
                    null,
                    null,
                    1,
                    true,
                    1)));
    String instances =
        String.format(Locale.ROOT, " among %,d instances", session.index().instances());
    event(
        "move a road's point" + instances,
        15,
        run -> {
          List<CurvePoint> moved =
              new ArrayList<>(
                  Objects.requireNonNull(Curve.COMPONENT.get(session.document(), road)).points());
          int index = 4 * run + 3;
          moved.set(
              index,
              moved
                  .get(index)
                  .movedTo(moved.get(index).at().add(new Vector2d(5, 25), new Vector2d())));
          history.apply(
              FeatureRegistry.<List<CurvePoint>>field("curve.points").set(Targets.of(road), moved));
        });
    event(
        "change a layer's texture",
        3,
        run ->
            history.apply(
                Field.<Integer>named("layer1.texture", TerrainFeature.layerFields(1))
                    .set(Targets.of(terrain), (run + 1) % 3)));
    camera.viewFrom(Axis.Y.direction());
    camera.frame(new Bounds(-300, 0, -300, 300, 0, 300), 1);
    toolbox.activate(Toolbox.ToolId.TERRAIN);
    Projection view = new Projection(camera.camera(), 1920, 1080);
    IntFunction<Pointer> along =
        step -> {
          Vector2d at = view.project(new Vector3d(150 + step / 4.0, 0, 0).rotateY(step / 25.0));
          return new Pointer(view, at.x, at.y, false, false);
        };
    controller.press(along.apply(-1));
    event(
        "a move of the brush, radius 20 m",
        300,
        run -> {
          controller.move(along.apply(run));
          controller.overlay(session.world(), session.selection(), view);
        });
    event("release after that stroke of 2 km", 1, _ -> controller.finish());
    time("save", 1, _ -> ProjectFile.write(session.document(), project, Progress.NONE));
  }

  private void event(String what, int runs, IntConsumer event) {
    time(
        what,
        runs,
        run -> {
          event.accept(run);
          session.index();
        });
  }

  private static void time(String what, int runs, IntConsumer work) {
    double[] millis = new double[runs];
    for (int run = 0; run < runs; run++) {
      long start = System.nanoTime();
      work.accept(run);
      millis[run] = (System.nanoTime() - start) / 1e6;
    }
    Arrays.sort(millis);
    System.out.printf(
        Locale.ROOT, "| %s | %,.1f | %,.1f |%n", what, millis[runs / 2], millis[runs * 95 / 100]);
  }
}
