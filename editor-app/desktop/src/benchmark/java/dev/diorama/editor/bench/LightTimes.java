package dev.diorama.editor.bench;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.project.Sample;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.viewport.BakeLight;
import dev.diorama.editor.viewport.RenderSettings;
import dev.diorama.editor.viewport.StillRenderer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/**
 * Compares traced and baked pictures with converged Cycles, times both, and prints a Markdown
 * table. Its arguments are scripts/cycles.py, a folder for the pictures, and projects with a
 * camera; "sample" is the sample. Cycles' converged pictures stay in that folder, and are not made
 * again.
 */
public final class LightTimes {
  private static final int WIDTH = 512;
  private static final int HEIGHT = 288;
  private static final int SHRINK = 4;
  private static final int CONVERGED = 512;
  private static final int SHORT_RUN = 32;

  private final StillRenderer renderer = new StillRenderer(System.err::println);
  private final Path script;
  private final Path stem;
  private final World world;
  private final RenderSettings settings;

  private LightTimes(Path script, Path folder, String scene) {
    this.script = script;
    boolean sample = scene.equals("sample");
    stem = folder.resolve(FileNames.stem(Path.of(scene)));
    world = World.of(sample ? Sample.document() : ProjectFile.read(Path.of(scene)).value());
    Nodes nodes = world.document().nodes();
    Camera camera =
        sample
            ? Camera.lookingAt(
                new Vector3d(14, 11, 24), new Vector3d(-2, 0, 0), Camera.FIELD_OF_VIEW)
            : Camera.of(
                world,
                IntStream.range(0, nodes.size())
                    .filter(node -> nodes.link(node, "camera") >= 0)
                    .findFirst()
                    .orElseThrow());
    settings = new RenderSettings(camera, WIDTH, HEIGHT);
  }

  public static void main(String[] arguments) throws IOException {
    System.out.println(
        "| scene | live, dB | traced, dB | baked, dB | bake, s | 1080p still, s | equal error, s: Diorama | Cycles |");
    System.out.println("| --- | --- | --- | --- | --- | --- | --- | --- |");
    for (int i = 2; i < arguments.length; i++) {
      LightTimes times = new LightTimes(Path.of(arguments[0]), Path.of(arguments[1]), arguments[i]);
      try (StillRenderer _ = times.renderer) {
        System.out.println(times.row());
      }
    }
  }

  private String row() throws IOException {
    CyclesRender cycles = new CyclesRender(script, stem, world, settings);
    Path kept = Path.of("%s-cycles-%d.png".formatted(stem, CONVERGED));
    Pixels reference =
        Files.exists(kept) ? Images.decode(Blob.read(kept)) : cycles.render(CONVERGED, 0).picture();

    Pixels live = save("live", renderer.render(world, settings).pixels());
    // The first picture compiles the shaders.
    renderer.trace(world, settings, 1, Progress.NONE);
    double start = clock();
    Pixels traced = save("traced", renderer.trace(world, settings, 0, Progress.NONE).pixels());
    double tracing = clock() - start;
    start = clock();
    Change bake =
        new BakeLight(BakeLight.Quality.AUTO)
            .prepare(
                new Task.Context(
                    world.document(),
                    ReadAccess.STRICT,
                    _ -> false,
                    Progress.NONE,
                    System.err::println,
                    _ -> {}));
    double baking = clock() - start;
    World baked = World.of(new State(world.document()).after(bake).document());
    Pixels fromBake = save("baked", renderer.render(baked, settings).pixels());
    String times =
        renderer.device().isSoftware()
            ? " | %.1f | %.0f"
                .formatted(tracing, timeToReach(psnr(traced, reference), cycles, reference))
            : "%.1f | | ".formatted(largeStillSeconds());
    return "| %s | %.1f | %.1f | %.1f | %.1f | %s |"
        .formatted(
            stem.getFileName(),
            psnr(live, reference),
            psnr(traced, reference),
            psnr(fromBake, reference),
            baking,
            times);
  }

  private double largeStillSeconds() {
    // This builds the BVH of the world without its bake again.
    renderer.trace(world, settings, 1, Progress.NONE);
    double start = clock();
    Pixels still =
        renderer
            .trace(world, new RenderSettings(settings.camera(), 1920, 1080), 0, Progress.NONE)
            .pixels();
    double seconds = clock() - start;
    save("traced-1080p", still);
    return seconds;
  }

  /**
   * From one short run, since Cycles' squared error falls as one over its samples. The reference's
   * own noise is taken out of it.
   */
  private static double timeToReach(double decibels, CyclesRender cycles, Pixels reference)
      throws IOException {
    CyclesRender.Timed timed = cycles.render(SHORT_RUN, 1);
    double times =
        Math.pow(10, (decibels - psnr(timed.picture(), reference)) / 10)
            / (1 + (double) SHORT_RUN / CONVERGED);
    return times * timed.seconds() / Runtime.getRuntime().availableProcessors();
  }

  /**
   * In seconds. On a software driver it is the processor time over the cores, which other work does
   * not change.
   */
  private double clock() {
    return renderer.device().isSoftware()
        ? ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos()
            / 1e9
            / Runtime.getRuntime().availableProcessors()
        : System.nanoTime() / 1e9;
  }

  private Pixels save(String name, Pixels picture) {
    AtomicFile.write(
        Path.of("%s-%s.png".formatted(stem, name)), Images.encodePng(picture)::writeTo);
    return picture;
  }

  /** Over the 8-bit colour channels, after both are scaled down. */
  private static double psnr(Pixels picture, Pixels reference) {
    double[] differences = new double[3 * WIDTH * HEIGHT / SHRINK / SHRINK];
    for (int i = 0; i < 3 * WIDTH * HEIGHT; i++) {
      int pixel = i / 3;
      int at = 4 * pixel + i % 3;
      differences[
              3 * (pixel / WIDTH / SHRINK * (WIDTH / SHRINK) + pixel % WIDTH / SHRINK) + i % 3] +=
          ((picture.rgba()[at] & 255) - (reference.rgba()[at] & 255)) / (255.0 * SHRINK * SHRINK);
    }
    return -10
        * Math.log10(
            Arrays.stream(differences)
                .map(difference -> difference * difference)
                .average()
                .orElseThrow());
  }
}
