package dev.diorama.render.vk;

import static dev.diorama.render.vk.VkResults.check;
import static org.lwjgl.vulkan.EXTDebugUtils.*;
import static org.lwjgl.vulkan.EXTLayerSettings.*;
import static org.lwjgl.vulkan.VK13.*;

import dev.diorama.assets.Refusal;
import dev.diorama.render.api.DeviceReport;
import java.nio.IntBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;
import org.lwjgl.vulkan.VkInstance;

/** The Vulkan loader and an instance, with the validation layer if it is asked for. */
public final class VulkanInstance implements GpuResource {
  private static final String LAYER = "VK_LAYER_KHRONOS_validation";
  private static final String PORTABILITY =
      KHRPortabilityEnumeration.VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;

  /** What the layer says of its own set-up under GPU-assisted validation, which is no fault. */
  private static final Set<String> NOTICES =
      Set.of("VALIDATION-SETTINGS", "WARNING-Setting-Limit-Adjusted");

  private static boolean loaded;
  private static String offeredLoader = "";

  final VkInstance instance;
  private final long messenger;

  public VulkanInstance(ValidationMode validation) {
    loadLibrary();
    try (MemoryStack stack = MemoryStack.stackPush()) {
      var application =
          VkApplicationInfo.calloc(stack)
              .sType$Default()
              .pApplicationName(stack.UTF8("Diorama"))
              .apiVersion(VK_API_VERSION_1_3);
      var info = VkInstanceCreateInfo.calloc(stack).sType$Default().pApplicationInfo(application);
      PointerBuffer extensions = stack.mallocPointer(3);
      if (hasExtension(PORTABILITY, stack)) {
        // Without this the loader hides MoltenVK.
        info.flags(KHRPortabilityEnumeration.VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR);
        extensions.put(stack.UTF8(PORTABILITY));
      }
      if (validation != ValidationMode.OFF) {
        enableValidation(info, validation, stack);
        extensions
            .put(stack.UTF8(VK_EXT_DEBUG_UTILS_EXTENSION_NAME))
            .put(stack.UTF8(VK_EXT_LAYER_SETTINGS_EXTENSION_NAME));
      }
      info.ppEnabledExtensionNames(extensions.flip());
      PointerBuffer handle = stack.mallocPointer(1);
      check(vkCreateInstance(info, null, handle), "start Vulkan");
      instance = new VkInstance(handle.get(0), info);
      messenger = validation == ValidationMode.OFF ? VK_NULL_HANDLE : createMessenger(stack);
    }
  }

  /** Every device, the best first: usable before unusable, then by kind. */
  List<PhysicalDevice> physicalDevices() {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      IntBuffer count = stack.mallocInt(1);
      check(vkEnumeratePhysicalDevices(instance, count, null), "list the graphics devices");
      PointerBuffer handles = stack.mallocPointer(count.get(0));
      check(vkEnumeratePhysicalDevices(instance, count, handles), "list the graphics devices");
      return IntStream.range(0, count.get(0))
          .mapToObj(i -> PhysicalDevice.examine(new VkPhysicalDevice(handles.get(i), instance)))
          .sorted(
              Comparator.comparing((PhysicalDevice device) -> !device.report().usable())
                  .thenComparing(device -> device.report().kind()))
          .toList();
    }
  }

  public List<DeviceReport> devices() {
    return physicalDevices().stream().map(PhysicalDevice::report).toList();
  }

  @Override
  public void close() {
    if (messenger != VK_NULL_HANDLE) {
      vkDestroyDebugUtilsMessengerEXT(instance, messenger, null);
    }
    vkDestroyInstance(instance, null);
  }

  /**
   * Takes the place of the system's loader, unless the user has named one. Call it before the first
   * instance.
   */
  public static synchronized void offerLoader(String path) {
    offeredLoader = path;
  }

  private static synchronized void loadLibrary() {
    if (loaded) {
      return;
    }
    Configuration.VULKAN_EXPLICIT_INIT.set(true);
    String path = System.getenv().getOrDefault("DIORAMA_VULKAN_LOADER", offeredLoader);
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

  private static boolean hasExtension(String extension, MemoryStack stack) {
    IntBuffer count = stack.callocInt(1);
    vkEnumerateInstanceExtensionProperties((String) null, count, null);
    var extensions = VkExtensionProperties.calloc(count.get(0), stack);
    vkEnumerateInstanceExtensionProperties((String) null, count, extensions);
    return extensions.stream().anyMatch(each -> each.extensionNameString().equals(extension));
  }

  private static void enableValidation(
      VkInstanceCreateInfo info, ValidationMode mode, MemoryStack stack) {
    boolean gpuAssisted = mode == ValidationMode.GPU_ASSISTED;
    // The layer's descriptor checks crash lavapipe, and after its checks of indirect commands our
    // next dispatch has no effect.
    Map<String, Boolean> wanted =
        Map.of(
            "validate_sync",
            true,
            "gpuav_enable",
            gpuAssisted,
            "gpuav_safe_mode",
            gpuAssisted,
            "gpuav_descriptor_checks",
            false,
            "gpuav_buffers_validation",
            false);
    var settings = VkLayerSettingEXT.calloc(wanted.size(), stack);
    wanted.forEach((name, on) ->
        settings
            .get()
            .pLayerName(stack.UTF8(LAYER))
            .pSettingName(stack.UTF8(name))
            .type(VK_LAYER_SETTING_TYPE_BOOL32_EXT)
            .pValues(stack.malloc(Integer.BYTES).putInt(0, on ? VK_TRUE : VK_FALSE))
            .valueCount(1));
    info.ppEnabledLayerNames(stack.pointers(stack.UTF8(LAYER)))
        .pNext(
            VkLayerSettingsCreateInfoEXT.calloc(stack).sType$Default().pSettings(settings.flip()))
        .pNext(messengerInfo(stack));
  }

  private long createMessenger(MemoryStack stack) {
    var info = messengerInfo(stack);
    return VkResults.create(
        "a debug messenger", out -> vkCreateDebugUtilsMessengerEXT(instance, info, null, out));
  }

  private static VkDebugUtilsMessengerCreateInfoEXT messengerInfo(MemoryStack stack) {
    return VkDebugUtilsMessengerCreateInfoEXT.calloc(stack)
        .sType$Default()
        .messageSeverity(
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT
                | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT)
        .messageType(
            VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT
                | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT)
        .pfnUserCallback(Listener.CALLBACK);
  }

  /** One native callback for the process, made only if it is needed. */
  private static final class Listener {
    static final VkDebugUtilsMessengerCallbackEXT CALLBACK =
        VkDebugUtilsMessengerCallbackEXT.create((_, _, data, _) -> {
          var message = VkDebugUtilsMessengerCallbackDataEXT.create(data);
          if (!NOTICES.contains(String.valueOf(message.pMessageIdNameString()))) {
            ValidationLog.add(String.valueOf(message.pMessageString()));
          }
          return VK_FALSE;
        });
  }
}
