package dev.diorama.editor.ui.tree;

import dev.diorama.assets.Progress;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.web.Web;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Preset;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.document.ScatterLayout;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.AddScatter;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.Import;
import dev.diorama.editor.edit.SetCollision;
import dev.diorama.editor.edit.SetDefaults;
import dev.diorama.editor.edit.SetFlag;
import dev.diorama.editor.edit.SetPreset;
import dev.diorama.editor.edit.SetProperty;
import dev.diorama.editor.edit.State;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.ExportFormat;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.gameplay.Collision;
import dev.diorama.editor.gameplay.ExtrasValue;
import dev.diorama.editor.gameplay.Kit;
import dev.diorama.editor.gameplay.PropertySummary;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.NearBodies;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Supplier;
import org.joml.Vector3d;

/**
 * Times presets, properties and collision in a scene and in a scatter as large, as a Markdown
 * table.
 */
public final class GameplayTimes {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final int RUNS = 3;

  private GameplayTimes() {}

  /** The arguments are a scene, and a folder to work in. */
  public static void main(String[] arguments) {
    System.out.println("| | median ms | CPU ms of all threads |\n| --- | ---: | ---: |");
    Path project = Path.of(arguments[1], "gameplay.diorama");
    inScene(Path.of(arguments[0]), project);
    long before = heap();
    State opened = Scenes.open(project);
    long bytes = heap() - before;
    int nodes = opened.document().nodes().size();
    inScatter();
    withOwnValues(opened.document(), project);
    System.out.printf(
        Locale.ROOT,
        "%nThe opened document holds %d bytes for each of its %,d nodes.%n",
        bytes / nodes,
        nodes);
  }

  private static void inScene(Path scene, Path project) {
    var plain = Scenes.open(scene).document();
    World world = World.of(plain);
    State all = new State(plain, Selection.all(plain));
    State tagged = edit("set a property on all", all, world, SetProperty.to("hp", Json.of(50)));
    State solid =
        edit(
            "set collision on all",
            tagged,
            world.update(tagged.document()),
            new SetCollision(Collision.Fit.CONVEX));
    World last = world.update(solid.document());
    time(
        "fill the inspector for all",
        () -> PropertySummary.of(solid.document(), solid.selection()));
    time("search for `hp=50`", () -> Matches.find(last, "hp=50"));
    time("search for a word that nothing has", () -> Matches.find(last, "dragon"));
    SceneIndex index = SceneIndex.EMPTY.update(last);
    Vector3d middle = index.bounds().centre();
    Projection view =
        new Projection(Camera.lookingAt(new Vector3d(20).add(middle), middle, 1), 1280, 720);
    NearBodies overlay = new NearBodies();
    time("choose the overlay's shapes", () -> overlay.find(index, Selection.EMPTY, view));
    edit("mark all as not exported", solid, last, SetFlag.omit(all.selection(), true));
    Preset preset = new Preset("all", "all.glb", ExportOptions.PLAIN.json(), Ids.EMPTY, false);
    edit("save a preset", solid, last, new SetPreset(preset));
    Path glb = project.resolveSibling(preset.path());
    time("run it", () -> export(solid.document(), ExportOptions.of(preset), glb));
    time("export for Godot", () -> export(solid.document(), ExportOptions.GODOT, glb));
    time("export for the web, with no properties", () -> export(plain, ExportOptions.WEB, glb));
    time("save", () -> save(solid, project));
    time("open", () -> Scenes.open(project));
  }

  private static void inScatter() {
    State library = Scenes.empty().after(Import.basicShapes());
    var cube = Kit.model(library, "cube");
    Scatter grid = Scatter.of(new ScatterLayout.Grid(1000, 1000, 2, 2), cube.id());
    State field = library.after(new AddScatter(World.EMPTY, "field", new Vector3d(), grid));
    edit(
        "change a default that 1,000,000 copies follow",
        field,
        World.of(field.document()),
        new SetDefaults(Selection.of(cube.root()), new SetCollision(Collision.Fit.BOX)));
  }

  /** The worst case: no two nodes can share their properties. */
  private static void withOwnValues(Document document, Path project) {
    Draft draft = new Draft(document, Selection.EMPTY);
    for (int node = 0; node < document.nodes().size(); node++) {
      draft
          .nodes()
          .setRest(
              node, ExtrasValue.property("id").set(document.nodes().rest(node), Json.of(node)));
    }
    State all = new State(draft.build(), Selection.all(document));
    World world = World.of(all.document());
    edit(
        "each with its own id: set a property on all",
        all,
        world,
        SetProperty.to("hp", Json.of(1)));
    time("each with its own id: search for `id=77`", () -> Matches.find(world, "id=77"));
    time("each with its own id: save", () -> save(all, project));
    time("each with its own id: open", () -> Scenes.open(project));
  }

  private static Path export(Document document, ExportOptions options, Path glb) {
    new Export(document, Ids.EMPTY, ExportFormat.GLB, options)
        .prepare(Web.NO_CACHE, Progress.NONE)
        .write(glb, Progress.NONE);
    return glb;
  }

  private static Path save(State state, Path project) {
    ProjectFile.write(state.document(), project, Progress.NONE);
    return project;
  }

  /** With the world's update, which the window waits for too. */
  private static State edit(String what, State state, World world, Edit edit) {
    time(what, () -> world.update(state.after(edit).document()));
    return state.after(edit);
  }

  private static void time(String what, Supplier<?> work) {
    long[] wall = new long[RUNS];
    long[] cpu = new long[RUNS];
    for (int run = 0; run < RUNS; run++) {
      cpu[run] = -cpuTime();
      wall[run] = -System.nanoTime();
      var _ = work.get();
      wall[run] += System.nanoTime();
      cpu[run] += cpuTime();
    }
    Arrays.sort(wall);
    Arrays.sort(cpu);
    System.out.printf(
        Locale.ROOT, "| %s | %,.0f | %,.0f |%n", what, wall[RUNS / 2] / 1e6, cpu[RUNS / 2] / 1e6);
  }

  private static long cpuTime() {
    return Arrays.stream(THREADS.getAllThreadIds()).map(THREADS::getThreadCpuTime).sum();
  }

  private static long heap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
