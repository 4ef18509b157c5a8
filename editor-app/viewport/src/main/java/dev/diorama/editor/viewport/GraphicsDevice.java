package dev.diorama.editor.viewport;

import dev.diorama.assets.OperatingSystem;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.render.Renderer;
import dev.diorama.render.api.DeviceReport;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A Vulkan device, in words for the user.
 *
 * @param missing what Diorama needs and the device lacks
 */
public record GraphicsDevice(String name, String kind, String driver, List<String> missing) {
  private static final String SOFTWARE = "software renderer";

  /** Lists every device, starting with the one that draws. Refuses if Vulkan does not start. */
  public static List<GraphicsDevice> all() {
    SoftwareDriver.offerIfNeeded(true);
    return Renderer.devices().stream().map(GraphicsDevice::of).toList();
  }

  /** Opens a renderer on the best device, or refuses. */
  static Renderer open(long memoryLimit) {
    SoftwareDriver.offerIfNeeded(false);
    try {
      return Renderer.open(UserFolders.cache("pipelines"), memoryLimit);
    } catch (Refusal e) {
      throw new Refusal(
          "%s %s The command `diorama doctor` says what is missing."
              .formatted(
                  e.getMessage(), driverRestriction().orElseGet(GraphicsDevice::driverAdvice)),
          e);
    }
  }

  /** Which driver to install on this system, in sentences. */
  public static String driverAdvice() {
    return switch (OperatingSystem.CURRENT) {
      case WINDOWS ->
          "Install the current graphics driver from NVIDIA, AMD or Intel, whichever made your GPU. The one from Windows Update may lack Vulkan 1.3.";
      case MACOS -> "Install MoltenVK 1.3 or later, which is part of the Vulkan SDK.";
      case OTHER ->
          "Install a driver with Vulkan 1.3: NVIDIA's own, or Mesa's for AMD and Intel (Debian and Ubuntu: sudo apt install libvulkan1 mesa-vulkan-drivers).";
    };
  }

  /** A sentence, if a variable keeps Vulkan from looking for drivers. */
  public static Optional<String> driverRestriction() {
    return Stream.of("VK_DRIVER_FILES", "VK_ICD_FILENAMES")
        .filter(name -> !System.getenv().getOrDefault(name, "").isEmpty())
        .findFirst()
        .map(name ->
            "%s allows only the driver %s, so try without that variable."
                .formatted(name, System.getenv(name)));
  }

  static GraphicsDevice of(DeviceReport report) {
    String kind =
        switch (report.kind()) {
          case DISCRETE -> "discrete GPU";
          case INTEGRATED -> "integrated GPU";
          case VIRTUAL -> "virtual GPU";
          case SOFTWARE -> SOFTWARE;
        };
    return new GraphicsDevice(report.name(), kind, report.driver(), report.missing());
  }

  public boolean usable() {
    return missing.isEmpty();
  }

  public boolean isSoftware() {
    return kind.equals(SOFTWARE);
  }
}
