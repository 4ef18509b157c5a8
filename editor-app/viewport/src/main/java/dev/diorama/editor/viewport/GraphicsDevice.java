package dev.diorama.editor.viewport;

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
    return Renderer.devices().stream().map(GraphicsDevice::of).toList();
  }

  /** Opens a renderer on the best device, or refuses. */
  static Renderer open(long memoryLimit) {
    try {
      return Renderer.open(UserFolders.cache("pipelines"), memoryLimit);
    } catch (Refusal e) {
      throw new Refusal(
          "%s %s The command `diorama doctor` says what is missing."
              .formatted(
                  e.getMessage(),
                  confinement().orElse("Install a current graphics driver with Vulkan 1.3.")),
          e);
    }
  }

  /** A sentence, if a variable keeps Vulkan from looking for drivers. */
  public static Optional<String> confinement() {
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
