package dev.diorama.assets.process;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The command line of a child process: this very runtime and program, whether that is on a class
 * path, on a module path or linked in.
 */
final class DecoderCommand {
  private static final List<String> OPTIONS =
      List.of(
          "-Xlog:disable",
          "-XX:+DisplayVMOutputToStderr",
          "-XX:-UsePerfData",
          "-XX:+UseSerialGC",
          "-Xmn16m",
          "-XX:MaxRAMPercentage=80",
          "-XX:+UseCompressedOops",
          // Over a few hundred files, the optimising compiler takes more time than it saves.
          "-XX:TieredStopAtLevel=1",
          // Cached adapters are machine code, which crashes on an older processor than the one that
          // made them.
          "-XX:+IgnoreUnrecognizedVMOptions",
          "-XX:+UnlockDiagnosticVMOptions",
          "-XX:-AOTAdapterCaching",
          // A crash is an expected end, and leaves no file.
          "-XX:+SuppressFatalErrorMessage",
          "-XX:-CreateCoredumpOnCrash",
          "-Dorg.lwjgl.util.NoHashChecks=true",
          "-Djoml.nounsafe=true");

  /** One more option for the child, by which a launcher names its ahead-of-time cache. */
  private static final String CACHE_OPTION = "diorama.decoder.option";

  /** They say where native libraries are or may be unpacked, and how memory is reached. */
  private static final List<String> INHERITED =
      List.of("java.library.path", "java.io.tmpdir", "user.home", "org.lwjgl.system.memoryBackend");

  /** An agent or a log that is named in these would write into the pipe. */
  private static final List<String> OPTION_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private DecoderCommand() {}

  static ProcessBuilder builder() {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(OPTIONS);
    INHERITED.stream()
        .filter(System.getProperties()::containsKey)
        .forEach(name -> command.add("-D" + name + "=" + System.getProperty(name)));
    Optional.ofNullable(System.getProperty(CACHE_OPTION)).ifPresent(command::add);
    command.addAll(program());
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
    OPTION_VARIABLES.forEach(builder.environment()::remove);
    return builder;
  }

  private static List<String> program() {
    Module module = DecoderMain.class.getModule();
    if (!module.isNamed()) {
      return List.of(
          "--enable-native-access=ALL-UNNAMED",
          "--class-path",
          System.getProperty("java.class.path"),
          DecoderMain.class.getName());
    }
    List<String> arguments = new ArrayList<>();
    String modulePath = System.getProperty("jdk.module.path");
    if (modulePath != null) {
      arguments.addAll(List.of("--module-path", modulePath));
    }
    arguments.add(
        "--enable-native-access=org.lwjgl,org.lwjgl.assimp,org.lwjgl.ktx,org.lwjgl.meshoptimizer,org.lwjgl.tinyexr");
    arguments.addAll(List.of("--module", module.getName() + "/" + DecoderMain.class.getName()));
    return arguments;
  }
}
