package dev.diorama.render.vk;

/** How closely the use of Vulkan is checked. Tests choose it with {@code -Ddiorama.validation}. */
public enum ValidationMode {
  OFF,
  /** {@code true}: the validation layer with synchronisation checks, and {@link MemoryPoison}. */
  STANDARD,
  /** {@code gpu}: also GPU-assisted validation, which checks each access that a shader makes. */
  GPU_ASSISTED;

  public static ValidationMode ofProcess() {
    return switch (System.getProperty("diorama.validation", "")) {
      case "true" -> STANDARD;
      case "gpu" -> GPU_ASSISTED;
      default -> OFF;
    };
  }
}
