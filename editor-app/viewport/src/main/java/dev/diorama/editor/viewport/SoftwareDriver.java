package dev.diorama.editor.viewport;

import dev.diorama.editor.project.UserFolders;
import dev.diorama.render.Renderer;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The Vulkan loader and the software driver that the launcher names, for a system that has no
 * usable device. They join the system's drivers, so a GPU that lacked only a loader still comes
 * first.
 */
final class SoftwareDriver {
  private static final String DRIVER = "diorama.software.driver";
  private static final String LOADER = "diorama.software.loader";

  /** The variables that decide which drivers Vulkan finds. */
  private static final List<String> VARIABLES =
      List.of(
          "VK_DRIVER_FILES",
          "VK_ICD_FILENAMES",
          "VK_ADD_DRIVER_FILES",
          "DIORAMA_VULKAN_LOADER",
          "LD_LIBRARY_PATH");

  /** These change when a driver or a GPU comes or goes. */
  private static final List<String> WATCHED =
      List.of(
          "/etc/ld.so.cache",
          "/dev/dri",
          "/etc/vulkan/icd.d",
          "/usr/share/vulkan/icd.d",
          "/usr/local/share/vulkan/icd.d");

  private static boolean isDecided;

  private SoftwareDriver() {}

  /** Call it before Vulkan starts. With {@code ignoreCache}, the system is probed again. */
  static synchronized void offerIfNeeded(boolean ignoreCache) {
    String driver = System.getProperty(DRIVER, "");
    boolean isChosenByUser =
        GraphicsDevice.driverRestriction().isPresent()
            && System.getenv("DIORAMA_VULKAN_LOADER") != null;
    if (!isDecided
        && !driver.isEmpty()
        && Files.exists(Path.of(driver))
        && !isChosenByUser
        && !systemHasDevice(ignoreCache)) {
      Renderer.offerLoader(System.getProperty(LOADER, ""));
      setVariable(
          "VK_ADD_DRIVER_FILES",
          driver + File.pathSeparator + System.getenv().getOrDefault("VK_ADD_DRIVER_FILES", ""));
      chooseDriverFolders();
    }
    isDecided = true;
  }

  private static boolean systemHasDevice(boolean ignoreCache) {
    Path cached = UserFolders.cache().resolve("vulkan");
    String system =
        Stream.concat(
                VARIABLES.stream().map(System::getenv),
                WATCHED.stream().map(path -> new File(path).lastModified()))
            .toList()
            .toString();
    try {
      List<String> known =
          ignoreCache || !Files.isReadable(cached) ? List.of() : Files.readAllLines(cached);
      if (known.size() == 2 && known.getFirst().equals(system)) {
        return Boolean.parseBoolean(known.getLast());
      }
      boolean hasDevice = askAnotherProcess();
      if (UserFolders.isWritable(UserFolders.cache())) {
        Files.write(
            UserFolders.made(UserFolders.cache()).resolve(cached),
            List.of(system, Boolean.toString(hasDevice)));
      }
      return hasDevice;
    } catch (IOException _) {
      return false;
    }
  }

  /** Probing here would leave a driver's libraries loaded, and they would clash with ours. */
  private static boolean askAnotherProcess() throws IOException {
    ProcessBuilder doctor =
        new ProcessBuilder(System.getProperty("diorama.launcher"), "doctor")
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    doctor.environment().put("DIORAMA_JAVA_OPTIONS", "-D" + DRIVER + "=");
    return doctor.start().onExit().join().exitValue() == 0;
  }

  /**
   * The driver keeps its memory in a nameless file in {@code XDG_RUNTIME_DIR}, and crashes if there
   * is no room. Desktops give that folder a tenth of the memory, and after su it is another user's.
   */
  private static void chooseDriverFolders() {
    Stream.of("/tmp", System.getenv("TMPDIR"), "/dev/shm", System.getProperty("user.dir"))
        .filter(folder -> folder != null && new File(folder).canWrite())
        .findFirst()
        .ifPresent(folder -> setVariable("XDG_RUNTIME_DIR", folder));
    if (!UserFolders.isWritable(UserFolders.cache())) {
      // Mesa complains of a cache that it cannot write.
      setVariable("MESA_SHADER_CACHE_DISABLE", "true");
    }
  }

  /**
   * The loader and the driver take their settings only from the environment, which Java cannot
   * change.
   */
  @SuppressWarnings("restricted")
  private static void setVariable(String name, String value) {
    Linker linker = Linker.nativeLinker();
    MethodHandle setenv =
        linker.downcallHandle(
            linker.defaultLookup().findOrThrow("setenv"),
            FunctionDescriptor.ofVoid(
                ValueLayout.ADDRESS, ValueLayout.ADDRESS, ValueLayout.JAVA_INT));
    try (Arena arena = Arena.ofConfined()) {
      setenv.invokeExact(arena.allocateFrom(name), arena.allocateFrom(value), 1);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }
}
