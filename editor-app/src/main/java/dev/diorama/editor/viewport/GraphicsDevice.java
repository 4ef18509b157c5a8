package dev.diorama.editor.viewport;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.render.DeviceReport;
import dev.diorama.render.Renderer;
import java.util.List;

/**
 * A Vulkan device, in words for the user.
 *
 * @param missing what Diorama needs and the device lacks
 */
public record GraphicsDevice(String name, String kind, String driver, List<String> missing) {
  /** The best first, which is the one that draws. Refuses if Vulkan does not start. */
  public static List<GraphicsDevice> all() {
    return Renderer.devices().stream().map(GraphicsDevice::of).toList();
  }

  /** Starts the best one, or refuses. */
  static Renderer open(long memoryLimit) {
    try {
      return Renderer.open(UserFolders.cache("pipelines"), memoryLimit);
    } catch (Refusal e) {
      throw new Refusal(
          e.getMessage()
              + " Install a current graphics driver with Vulkan 1.3. The command `diorama doctor` says what is missing.",
          e);
    }
  }

  static GraphicsDevice of(DeviceReport report) {
    String kind =
        switch (report.kind()) {
          case DISCRETE -> "discrete GPU";
          case INTEGRATED -> "integrated GPU";
          case VIRTUAL -> "virtual GPU";
          case SOFTWARE -> "software renderer";
        };
    return new GraphicsDevice(report.name(), kind, report.driver(), report.missing());
  }

  public boolean usable() {
    return missing.isEmpty();
  }
}
