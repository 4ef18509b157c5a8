package dev.diorama.editor.cli;

import dev.diorama.assets.Blob;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Runs the commands whose classes and profiles the ahead-of-time cache is to hold, on {@code
 * scene.gltf} in a folder.
 */
public final class CommandTraining {
  private static final int PLACEMENTS = 10_000;

  private CommandTraining() {}

  public static void main(String[] args) {
    Path folder = Path.of(args[0]);
    String scene = folder.resolve("scene.gltf").toString();
    String project = folder.resolve("scene.diorama").toString();
    String binary = folder.resolve("scene.glb").toString();
    run("export", scene, "-o", binary);
    run("export", binary, "-o", folder.resolve("again.glb").toString());
    run("export", scene, "-o", folder.resolve("web.glb").toString(), "--preset", "web");
    run("export", scene, "-o", folder.resolve("godot.glb").toString(), "--preset", "godot");
    run("export", scene, "-o", project);
    run("info", project);
    String script =
        IntStream.range(0, PLACEMENTS)
            .mapToObj(at ->
                "{\"do\": \"place\", \"model\": \"cube\", \"position\": [" + at + ".5, 0, 2]}\n")
            .collect(Collectors.joining());
    System.setIn(Blob.of(script).stream());
    // Exiting loads classes too.
    Main.main(new String[] {"run", project, "-o", project});
  }

  private static void run(String... arguments) {
    int status = Main.commandLine(arguments).execute(arguments);
    if (status != 0) {
      throw new IllegalStateException("%s ended with %d".formatted(arguments[0], status));
    }
  }
}
