package dev.diorama.render;

import dev.diorama.render.vk.ValidationLog;
import java.util.List;

/** The results of Vulkan's validation layer, which {@code -Ddiorama.validation} turns on. */
public final class Validation {
  private Validation() {}

  /** The layer's messages and the reports of leaks since the last call, from every renderer. */
  public static List<String> takeMessages() {
    return ValidationLog.take();
  }
}
