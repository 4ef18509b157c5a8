package dev.diorama.render.vk;

import static dev.diorama.render.vk.Results.check;
import static org.lwjgl.vulkan.EXTDebugUtils.*;
import static org.lwjgl.vulkan.EXTValidationFeatures.*;
import static org.lwjgl.vulkan.VK13.*;

import dev.diorama.assets.Refusal;
import dev.diorama.render.DeviceReport;
import java.nio.IntBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;
import org.lwjgl.vulkan.VkInstance;

/** The Vulkan loader and an instance, with validation if {@code diorama.validation} is set. */
public final class Vulkan implements Resource {
  static final boolean VALIDATING = Boolean.getBoolean("diorama.validation");

  private static boolean loaded;

  final VkInstance instance;
  private final long messenger;

  public Vulkan() {
    loadLibrary();
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var application =
          VkApplicationInfo.calloc(stack)
              .sType$Default()
              .pApplicationName(stack.UTF8("Diorama"))
              .apiVersion(VK_API_VERSION_1_3);
      var info = VkInstanceCreateInfo.calloc(stack).sType$Default().pApplicationInfo(application);
      if (VALIDATING) {
        askForValidation(info, stack);
      }
      PointerBuffer handle = stack.mallocPointer(1);
      check(vkCreateInstance(info, null, handle), "start Vulkan");
      instance = new VkInstance(handle.get(0), info);
      messenger = VALIDATING ? listen(stack) : VK_NULL_HANDLE;
    }
  }

  /** Every device, the best first: usable before unusable, then by kind. */
  List<Candidate> candidates() {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      IntBuffer count = stack.mallocInt(1);
      check(vkEnumeratePhysicalDevices(instance, count, null), "list the graphics devices");
      PointerBuffer handles = stack.mallocPointer(count.get(0));
      check(vkEnumeratePhysicalDevices(instance, count, handles), "list the graphics devices");
      return IntStream.range(0, count.get(0))
          .mapToObj(i -> Candidate.examine(new VkPhysicalDevice(handles.get(i), instance)))
          .sorted(
              Comparator.comparing((Candidate device) -> !device.report().usable())
                  .thenComparing(device -> device.report().kind()))
          .toList();
    }
  }

  public List<DeviceReport> devices() {
    return candidates().stream().map(Candidate::report).toList();
  }

  @Override
  public void close() {
    if (messenger != VK_NULL_HANDLE) {
      vkDestroyDebugUtilsMessengerEXT(instance, messenger, null);
    }
    vkDestroyInstance(instance, null);
  }

  private static synchronized void loadLibrary() {
    if (loaded) {
      return;
    }
    Configuration.VULKAN_EXPLICIT_INIT.set(true);
    String path = System.getenv().getOrDefault("DIORAMA_VULKAN_LOADER", "");
    try {
      if (path.isEmpty()) {
        VK.create();
      } else {
        VK.create(path);
      }
    } catch (UnsatisfiedLinkError e) {
      String where = path.isEmpty() ? "is not installed" : "at " + path + " does not load";
      throw new Refusal("Cannot start Vulkan: its loader %s.".formatted(where), e);
    }
    loaded = true;
  }

  private static void askForValidation(VkInstanceCreateInfo info, MemoryStack stack) {
    info.ppEnabledLayerNames(stack.pointers(stack.UTF8("VK_LAYER_KHRONOS_validation")))
        .ppEnabledExtensionNames(
            stack.pointers(
                stack.UTF8(VK_EXT_DEBUG_UTILS_EXTENSION_NAME),
                stack.UTF8(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME)))
        .pNext(
            VkValidationFeaturesEXT.calloc(stack)
                .sType$Default()
                .pEnabledValidationFeatures(
                    stack.ints(VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT)));
  }

  private long listen(MemoryStack stack) {
    var info =
        VkDebugUtilsMessengerCreateInfoEXT.calloc(stack)
            .sType$Default()
            .messageSeverity(
                VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT
                    | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT)
            .messageType(
                VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT
                    | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT)
            .pfnUserCallback(Listener.CALLBACK);
    return Results.create(
        "a debug messenger", out -> vkCreateDebugUtilsMessengerEXT(instance, info, null, out));
  }

  /** One native callback for the process, made only if it is needed. */
  private static final class Listener {
    static final VkDebugUtilsMessengerCallbackEXT CALLBACK =
        VkDebugUtilsMessengerCallbackEXT.create((_, _, data, _) -> {
          Complaints.add(
              String.valueOf(VkDebugUtilsMessengerCallbackDataEXT.create(data).pMessageString()));
          return VK_FALSE;
        });
  }
}
