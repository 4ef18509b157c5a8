package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.XDisplay.answerDialog;
import static dev.diorama.editor.ui.XDisplay.awaitFocus;
import static dev.diorama.editor.ui.XDisplay.awaitWindow;
import static dev.diorama.editor.ui.XDisplay.eventually;
import static dev.diorama.editor.ui.XDisplay.xdotool;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.Progress;
import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.editor.cli.Main;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.project.ProjectFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The program in a process of its own, as a script knows it: by its title and its keys. */
class ScriptedTest {
  @TempDir Path folder;
  private final List<Process> processes = new ArrayList<>();

  @AfterEach
  void endProcesses() throws InterruptedException {
    for (Process process : processes.reversed()) {
      process.destroyForcibly().waitFor();
    }
  }

  private Process start(List<String> command) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.redirectOutput(folder.resolve(processes.size() + ".log").toFile());
    Stream.of("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME")
        .forEach(name -> builder.environment().put(name, folder.resolve(name).toString()));
    processes.add(builder.start());
    return processes.getLast();
  }

  private Process diorama(String... arguments) throws IOException {
    return diorama(List.of(), arguments);
  }

  /** Through a command such as {@code env}, which sets the scene. */
  private Process diorama(List<String> through, String... arguments) throws IOException {
    List<String> java =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Duser.home=" + folder,
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    return start(Stream.of(through, java, List.of(arguments)).flatMap(List::stream).toList());
  }

  private String said(Process process) {
    return Assertions.contentOf(
        folder.resolve(processes.indexOf(process) + ".log").toFile(), StandardCharsets.UTF_8);
  }

  private String refusal(Process process) {
    eventually(() -> assertThat(process.isAlive()).isFalse());
    assertThat(process.exitValue()).isOne();
    assertThat(said(process)).doesNotContain("\tat ");
    return said(process);
  }

  private static void press(String title, String... keys) {
    awaitFocus(awaitWindow(title));
    xdotool(Stream.concat(Stream.of("key"), Arrays.stream(keys)).toArray());
  }

  @Test
  @Tag("slow")
  void underAWindowManagerFilesGoThroughTheSystemsDialogs() throws Exception {
    Path ready = folder.resolve("managed");
    start(List.of("openbox", "--sm-disable", "--startup", "touch '%s'".formatted(ready)));
    eventually(() -> assertThat(ready).exists());
    Path model = Fixtures.model(folder.resolve("crate.glb"), BasicShape.CUBE);
    byte[] original = Files.readAllBytes(model);
    Process editor = diorama();

    press("Sample - Diorama", "ctrl+o");
    answerDialog("Open", model);
    press("crate - Diorama", "ctrl+i");
    answerDialog("Import", Fixtures.png(folder.resolve("label.png"), 0x336699));
    press("*crate - Diorama", "ctrl+s");
    answerDialog("Save as", folder.resolve("store"));
    press("store - Diorama", "ctrl+q");

    eventually(() -> assertThat(editor.isAlive()).isFalse());
    assertThat(editor.exitValue()).isZero();
    assertThat(model).hasBinaryContent(original);
    assertThat(Fixtures.read(folder.resolve("store.diorama")).model().image(0).name())
        .isEqualTo("label");
  }

  @Test
  void withNoWindowManagerWorkComesBackAfterAKill() throws Exception {
    Path project = folder.resolve("yard.diorama");
    Document cube = Fixtures.read(Fixtures.model(folder.resolve("crate.glb"), BasicShape.CUBE));
    ProjectFile.write(cube, project, Progress.NONE);
    Process first = diorama("yard.diorama");
    press("yard - Diorama", "ctrl+a", "ctrl+d");
    awaitWindow("*yard - Diorama");
    eventually(() ->
        assertThat(folder.resolve("XDG_DATA_HOME"))
            .isDirectoryRecursivelyContaining("glob:**/scene.zip"));
    first.destroyForcibly().waitFor();

    diorama();
    press("yard - Diorama", "Return");
    press("*yard - Diorama", "ctrl+s");
    awaitWindow("yard - Diorama");

    assertThat(Fixtures.read(project).roots().size()).isEqualTo(2);
  }

  @Test
  void withNoDeviceAWindowSaysWhatToDoAndWithNoDisplayTheTerminal() throws Exception {
    Process noDevice = diorama(List.of("env", "VK_DRIVER_FILES=none.json"));
    press("Diorama cannot start", "Return");
    assertThat(refusal(noDevice)).contains("no Vulkan driver", "diorama doctor");

    assertThat(refusal(diorama(List.of("env", "DISPLAY=", "VK_DRIVER_FILES=none.json"))))
        .contains("no Vulkan driver", "on a desktop");
  }

  @Test
  void aCommandThatRunsOutOfMemorySaysSoAndWritesNothing() throws Exception {
    Path model = folder.resolve("vast.gltf");
    Files.writeString(
        model,
        "{\"asset\": {\"version\": \"2.0\"}, \"extras\": [%s0]}"
            .formatted("[0],".repeat(3_000_000)));
    Process export =
        diorama(List.of("env", "JDK_JAVA_OPTIONS=-Xmx16m"), "export", "vast.gltf", "-o", "out.glb");
    assertThat(refusal(export)).contains("not enough memory", "-Xmx");
    assertThat(folder.resolve("out.glb")).doesNotExist();
  }

  @Test
  @Tag("slow")
  void withTheUsersFoldersReadOnlyWorkIsSavedAllTheSame() throws Exception {
    Path project = folder.resolve("yard.diorama");
    Document cube = Fixtures.read(Fixtures.model(folder.resolve("crate.glb"), BasicShape.CUBE));
    ProjectFile.write(cube, project, Progress.NONE);
    for (String name : List.of("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME")) {
      assertThat(Files.createDirectory(folder.resolve(name)).toFile().setReadOnly()).isTrue();
    }
    // Root may write anywhere, unless it gives that up.
    List<String> plainUser =
        Files.isWritable(folder.resolve("XDG_DATA_HOME"))
            ? List.of("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")
            : List.of();

    diorama(plainUser, "yard.diorama");
    press("yard - Diorama", "ctrl+a", "ctrl+d");
    press("*yard - Diorama", "ctrl+s");
    awaitWindow("yard - Diorama");
    assertThat(Fixtures.read(project).roots().size()).isEqualTo(2);

    Process doctor = diorama(plainUser, "doctor");
    assertThat(doctor.waitFor()).isZero();
    assertThat(said(doctor).lines().filter(line -> line.contains("not writable"))).hasSize(4);
    assertThat(refusal(diorama(plainUser, "export", "crate.glb", "-o", "XDG_DATA_HOME/out.glb")))
        .contains("permission denied", "Make that place writable");
  }

  @Test
  void exportAndInfoLoadNeitherJavaFxNorVulkan() {
    Path model = Fixtures.model(folder.resolve("crate.glb"), BasicShape.CUBE);
    ExternalTool program =
        ExternalTool.onPath(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-verbose:class",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());

    assertThat(
            List.of(
                program.run("export", model, "-o", folder.resolve("out.glb")),
                program.run("info", model),
                program.run("--help")))
        .allSatisfy(log ->
            assertThat(log.lines())
                .anyMatch(line -> line.contains("] picocli."))
                .noneMatch(line -> line.matches(".*] (javafx|org.lwjgl.vulkan)\\..*")));
  }
}
