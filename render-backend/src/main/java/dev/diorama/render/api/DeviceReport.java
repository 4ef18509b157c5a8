package dev.diorama.render.api;

import java.util.List;

/**
 * One Vulkan device, as a user would know it.
 *
 * @param missing what the renderer needs and the device lacks
 */
public record DeviceReport(String name, Kind kind, String driver, List<String> missing) {
  /** In order of preference. */
  public enum Kind {
    DISCRETE,
    INTEGRATED,
    VIRTUAL,
    SOFTWARE
  }

  public boolean usable() {
    return missing.isEmpty();
  }
}
