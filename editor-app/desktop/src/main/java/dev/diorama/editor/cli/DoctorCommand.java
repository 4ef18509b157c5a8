package dev.diorama.editor.cli;

import dev.diorama.assets.OperatingSystem;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.viewport.GraphicsDevice;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "doctor", description = "Checks Java, your folders and the graphics devices.")
@SuppressWarnings("NullAway.Init")
final class DoctorCommand implements Callable<Integer> {
  private static final String SOFTWARE_DRIVER =
      """
      Without a GPU, use Mesa's software driver, lavapipe, in a recent version:
        micromamba create -p DIR -c conda-forge mesa-lavapipe libvulkan-loader
      Then set VK_DRIVER_FILES to the file in DIR/share/vulkan/icd.d,
      and DIORAMA_VULKAN_LOADER to DIR/lib/libvulkan.so.1.\
      """;

  @Spec private CommandSpec command;

  @Override
  public Integer call() {
    PrintWriter out = command.commandLine().getOut();
    out.printf("Java    %s, %s%n", Runtime.version(), System.getProperty("java.vendor"));
    UserFolders user = UserFolders.standard();
    folder(out, "settings", user.config());
    folder(out, "unsaved work", user.recovery());
    folder(out, "logs", user.logs());
    folder(out, "caches", UserFolders.cache());
    List<GraphicsDevice> devices = devices(out);
    for (GraphicsDevice device : devices) {
      out.printf("Device  %s%n        %s; %s%n", device.name(), device.kind(), device.driver());
      if (!device.usable()) {
        out.printf("        not usable: it lacks %s%n", String.join(", ", device.missing()));
      }
    }
    long usable = devices.stream().filter(GraphicsDevice::usable).count();
    if (usable == 0) {
      GraphicsDevice.driverRestriction().ifPresent(sentence -> out.println("        " + sentence));
      out.printf(
          "%nNothing can be drawn, though export and info work.%n%s%n",
          GraphicsDevice.driverAdvice());
      if (OperatingSystem.CURRENT == OperatingSystem.OTHER) {
        out.println(SOFTWARE_DRIVER);
      }
      return ExitCode.SOFTWARE;
    }
    out.printf(
        "Chosen  %s, %s%n",
        devices.getFirst().name(),
        usable == 1
            ? "the only usable device"
            : "as discrete GPUs come first, then integrated ones, and software last");
    return ExitCode.OK;
  }

  private static void folder(PrintWriter out, String contents, Path folder) {
    out.printf("Folder  %s, for %s%n", folder, contents);
    if (!UserFolders.isWritable(folder)) {
      out.printf("        not writable: make it so, or Diorama keeps no %s%n", contents);
    }
  }

  private static List<GraphicsDevice> devices(PrintWriter out) {
    try {
      List<GraphicsDevice> devices = GraphicsDevice.all();
      if (devices.isEmpty()) {
        out.println("Vulkan  It finds no device.");
      }
      return devices;
    } catch (Refusal e) {
      out.println("Vulkan  " + e.getMessage());
      return List.of();
    }
  }
}
