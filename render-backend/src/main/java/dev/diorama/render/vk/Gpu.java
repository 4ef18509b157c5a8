package dev.diorama.render.vk;

import static dev.diorama.render.vk.Results.check;
import static org.lwjgl.vulkan.KHRPushDescriptor.VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
import static org.lwjgl.vulkan.VK13.*;

import dev.diorama.assets.Refusal;
import dev.diorama.render.DeviceReport;
import java.util.List;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;
import org.lwjgl.vulkan.VkDevice;

/** The best usable device, with its memory and its one queue. One thread at a time may use it. */
public final class Gpu implements Resource {
  final VkDevice device;
  private final Vulkan vulkan;
  private final Candidate chosen;
  private final Memory memory;
  private final Timeline timeline;
  private final Bindings bindings;
  private final Poison poison;

  /** Takes no more than {@code memoryLimit} bytes from any heap. */
  public Gpu(long memoryLimit, ValidationMode validation) {
    vulkan = new Vulkan(validation);
    try {
      chosen = best(vulkan.candidates());
      device = connect(chosen);
    } catch (Refusal e) {
      vulkan.close();
      throw e;
    }
    boolean validating = validation != ValidationMode.OFF;
    poison = new Poison(this, validating);
    memory =
        new Memory(device, memoryLimit, report().kind() == DeviceReport.Kind.SOFTWARE, validating);
    bindings = new Bindings(device, chosen.limits());
    timeline = new Timeline(device, chosen.queueFamily(), bindings);
  }

  public DeviceReport report() {
    return chosen.report();
  }

  public Limits limits() {
    return chosen.limits();
  }

  public Memory memory() {
    return memory;
  }

  public Poison poison() {
    return poison;
  }

  public Timeline timeline() {
    return timeline;
  }

  public Bindings bindings() {
    return bindings;
  }

  /** Where to record work. It runs with the next submission. */
  public Commands commands() {
    return timeline.commands();
  }

  /** A buffer for the caller to fill and copy from, which goes once the copy has run. */
  public Buffer stage(long bytes) {
    timeline.makeRoomToStage(bytes);
    Buffer staging = new Buffer(this, Buffer.Use.UPLOAD, bytes);
    timeline.retire(staging);
    return staging;
  }

  @Override
  public void close() {
    timeline.close();
    bindings.close();
    memory.close();
    vkDestroyDevice(device, null);
    vulkan.close();
  }

  private static Candidate best(List<Candidate> candidates) {
    if (candidates.isEmpty()) {
      throw new Refusal("Vulkan finds no graphics device.");
    }
    DeviceReport best = candidates.getFirst().report();
    if (!best.usable()) {
      throw new Refusal(
          "No graphics device is usable: %s lacks %s."
              .formatted(best.name(), String.join(", ", best.missing())));
    }
    return candidates.getFirst();
  }

  private static VkDevice connect(Candidate candidate) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var queue =
          VkDeviceQueueCreateInfo.calloc(1, stack)
              .sType$Default()
              .queueFamilyIndex(candidate.queueFamily())
              .pQueuePriorities(stack.floats(1));
      var info =
          VkDeviceCreateInfo.calloc(stack)
              .sType$Default()
              .pNext(new Features(stack).enabled(candidate.limits()).chain.address())
              .pQueueCreateInfos(queue)
              .ppEnabledExtensionNames(
                  stack.pointers(stack.UTF8(VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME)));
      PointerBuffer handle = stack.mallocPointer(1);
      check(
          vkCreateDevice(candidate.device(), info, null, handle),
          "open " + candidate.report().name());
      return new VkDevice(handle.get(0), candidate.device(), info, VK_API_VERSION_1_3);
    }
  }
}
