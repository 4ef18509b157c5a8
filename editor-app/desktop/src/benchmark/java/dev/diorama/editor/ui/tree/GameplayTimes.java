package dev.diorama.editor.ui.tree;

import dev.diorama.assets.Progress;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.ExportFormat;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.feature.gameplay.Collision;
import dev.diorama.editor.feature.gameplay.GameplayFeature;
import dev.diorama.editor.feature.gameplay.Kit;
import dev.diorama.editor.feature.gameplay.NearBodies;
import dev.diorama.editor.feature.gameplay.PropertySummary;
import dev.diorama.editor.feature.hierarchy.HierarchyFeature;
import dev.diorama.editor.feature.preset.Preset;
import dev.diorama.editor.feature.preset.SavePreset;
import dev.diorama.editor.feature.scatter.ScatterLayout;
import dev.diorama.editor.feature.scatter.Scattering;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.spatial.WorldCache;
import java.lang.management.ManagementFactory;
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
    State tagged =
        edit(
            "set a property on all",
            all,
            world,
            GameplayFeature.property("hp").set(Targets.SELECTION, Json.of(50)));
    State solid =
        edit(
            "set collision on all",
            tagged,
            world.update(tagged.document()),
            GameplayFeature.COLLISION.set(Targets.SELECTION, Collision.Fit.CONVEX));
    World last = world.update(solid.document());
    time(
        "fill the inspector for all",
        () -> PropertySummary.of(solid.document(), solid.selection()));
    time("search for `hp=50`", () -> SearchResults.find(last, "hp=50"));
    time("search for a word that nothing has", () -> SearchResults.find(last, "dragon"));
    SceneIndex index = SceneIndex.EMPTY.update(last);
    Vector3d middle = index.bounds().centre();
    Projection view =
        new Projection(Camera.lookingAt(new Vector3d(20).add(middle), middle, 1), 1280, 720);
    NearBodies overlay = new NearBodies();
    time("choose the overlay's shapes", () -> overlay.find(index, Selection.EMPTY, view));
    edit(
        "mark all as not exported",
        solid,
        last,
        HierarchyFeature.EXPORTED.set(Targets.of(all.selection()), false));
    Preset preset = new Preset("all", "all.glb", ExportOptions.PLAIN, Ids.EMPTY, false);
    edit("save a preset", solid, last, new SavePreset(preset));
    Path glb = project.resolveSibling(preset.path());
    time("run it", () -> export(solid.document(), preset.options(), glb));
    time("export for Godot", () -> export(solid.document(), ExportOptions.GODOT, glb));
    time("export for the web, with no properties", () -> export(plain, ExportOptions.WEB, glb));
    time("save", () -> save(solid, project));
    time("open", () -> Scenes.open(project));
  }

  private static void inScatter() {
    State library = Scenes.withShapes();
    var cube = Kit.model(library, "cube");
    Scattering grid = Scattering.of(new ScatterLayout.Grid(1000, 1000, 2, 2), cube.root());
    State field = library.after(Scenes.scatter("field", new Vector3d(), grid));
    edit(
        "change a default that 1,000,000 copies follow",
        field,
        World.of(field.document()),
        GameplayFeature.COLLISION.set(Targets.of(cube.root()), Collision.Fit.BOX));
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
        GameplayFeature.property("hp").set(Targets.SELECTION, Json.of(1)));
    time("each with its own id: search for `id=77`", () -> SearchResults.find(world, "id=77"));
    time("each with its own id: save", () -> save(all, project));
    time("each with its own id: open", () -> Scenes.open(project));
  }

  private static Path export(Document document, ExportOptions options, Path glb) {
    Scenes.prepare(new Export(document, Ids.EMPTY, ExportFormat.GLB, options))
        .write(glb, Progress.NONE);
    return glb;
  }

  private static Path save(State state, Path project) {
    ProjectFile.write(state.document(), project, Progress.NONE);
    return project;
  }

  /** With the world's update, which the window waits for too. */
  private static State edit(String what, State state, World world, Edit edit) {
    EditContext context = new EditContext();
    WorldCache worlds = WorldCache.of(context);
    time(
        what,
        () -> {
          worlds.remember(world);
          return worlds.world(state.after(edit, state.draft(context)).document());
        });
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
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
  }

  private static long heap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
