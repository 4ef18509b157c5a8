package dev.diorama.render.vk;

import static org.lwjgl.vulkan.VK13.*;

import dev.diorama.assets.Refusal;
import java.nio.LongBuffer;
import java.util.function.ToIntFunction;
import org.lwjgl.system.MemoryStack;

/** Turns Vulkan's result codes into refusals. */
final class VkResults {
  private VkResults() {}

  static void check(int result, String task) {
    if (result < 0) {
      throw new Refusal("Cannot %s: %s.".formatted(task, reason(result)));
    }
  }

  /** The handle that a {@code vkCreate} call writes. */
  static long create(String what, ToIntFunction<LongBuffer> call) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      LongBuffer handle = stack.mallocLong(1);
      check(call.applyAsInt(handle), "create " + what);
      return handle.get(0);
    }
  }

  private static String reason(int result) {
    return switch (result) {
      case VK_ERROR_OUT_OF_HOST_MEMORY -> "the computer is out of memory. Close other programs";
      case VK_ERROR_OUT_OF_DEVICE_MEMORY, VK_ERROR_OUT_OF_POOL_MEMORY, VK_ERROR_FRAGMENTATION ->
          "the graphics device is out of memory. Close other programs that use it, or use a smaller picture or fewer textures";
      case VK_ERROR_DEVICE_LOST ->
          "the graphics device was lost. Try again, and if it keeps happening, update the graphics driver";
      case VK_ERROR_INCOMPATIBLE_DRIVER -> "no Vulkan driver was found";
      case VK_ERROR_INITIALIZATION_FAILED -> "the Vulkan driver failed to start";
      case VK_ERROR_LAYER_NOT_PRESENT -> "the validation layer was asked for and does not load";
      default -> "Vulkan reports error " + result;
    };
  }
}
