package dev.diorama.editor.bench;

import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.project.Opener;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.viewport.Backdrop;
import dev.diorama.editor.viewport.LodMode;
import dev.diorama.editor.viewport.RenderSettings;
import dev.diorama.editor.viewport.ShadingMode;
import dev.diorama.editor.viewport.StillRenderer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Prints a Markdown table of the device's time for each pass of a viewport frame. Its arguments are
 * a scene, which is seen whole, and the picture's width and height.
 */
public final class PassTimes {
  private static final int FRAMES = 15;

  private PassTimes() {}

  public static void main(String[] arguments) {
    World world =
        World.of(Opener.open(Path.of(arguments[0]), ReadAccess.STRICT, Progress.NONE).value());
    int width = Integer.parseInt(arguments[1]);
    int height = Integer.parseInt(arguments[2]);
    Camera camera = Camera.framing(world.bounds(), Camera.THREE_QUARTERS, (double) width / height);
    StillRenderer renderer = new StillRenderer(LodMode.VIEWPORT, System.err::println);
    try (renderer) {
      renderer.setTimed(true);
      var defaults = frames(renderer, world, new RenderSettings(camera, width, height));
      var plain =
          frames(
              renderer,
              world,
              new RenderSettings(
                  camera, width, height, ShadingMode.LIT, 1, false, Backdrop.ENVIRONMENT));
      System.out.println("| pass | defaults, median ms | plain |\n| --- | ---: | ---: |");
      for (String pass : defaults.getLast().keySet()) {
        System.out.printf(
            Locale.ROOT,
            "| %s | %.1f | %.1f |%n",
            pass,
            medianMillis(defaults, pass),
            medianMillis(plain, pass));
      }
    }
  }

  private static List<Map<String, Duration>> frames(
      StillRenderer renderer, World world, RenderSettings settings) {
    return Stream.generate(() -> renderer.render(world, settings).passTimes())
        .limit(FRAMES)
        .toList();
  }

  private static double medianMillis(List<Map<String, Duration>> frames, String pass) {
    List<Duration> sorted =
        frames.stream().map(times -> times.getOrDefault(pass, Duration.ZERO)).sorted().toList();
    return sorted.get(FRAMES / 2).toNanos() / 1e6;
  }
}
