package dev.diorama.assets.assimp;

import dev.diorama.assets.Blob;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lwjgl.assimp.AIFile;
import org.lwjgl.assimp.AIFileIO;
import org.lwjgl.assimp.AIPropertyStore;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryUtil;

/**
 * All that Assimp sees of files: the one model, in memory. Its own reading from memory would fall
 * back on the disk for any other name in the model. For one thread.
 */
final class AssimpFileSystem {
  /** What is open, by the address of its {@code aiFile}. Each has a position of its own. */
  private static final Map<Long, ByteBuffer> OPEN = new HashMap<>();

  private static String servedName = "";
  private static ByteBuffer served = ByteBuffer.allocate(0);

  // Making a callback is slow, so these serve every file.
  private static final AIFile PROTOTYPE =
      AIFile.calloc()
          .ReadProc(AssimpFileSystem::read)
          .SeekProc(AssimpFileSystem::seek)
          .TellProc(file -> stream(file).position())
          .FileSizeProc(file -> stream(file).limit());
  private static final AIFileIO CALLBACKS =
      AIFileIO.calloc().OpenProc((_, name, _) -> open(name)).CloseProc((_, file) -> close(file));

  private AssimpFileSystem() {}

  /**
   * The scene, which the caller releases, or null if Assimp refuses the file. The suffix chooses
   * its reader.
   */
  static @Nullable AIScene importScene(Blob model, String suffix, AIPropertyStore settings) {
    servedName = "model." + suffix;
    served = model.buffer();
    try {
      return Assimp.aiImportFileExWithProperties(servedName, 0, CALLBACKS, settings);
    } finally {
      served = ByteBuffer.allocate(0);
    }
  }

  private static long open(long name) {
    if (!MemoryUtil.memASCII(name).equals(servedName)) {
      return MemoryUtil.NULL;
    }
    long file = AIFile.calloc().set(PROTOTYPE).address();
    OPEN.put(file, served.duplicate());
    return file;
  }

  private static void close(long file) {
    OPEN.remove(file);
    MemoryUtil.nmemFree(file);
  }

  private static ByteBuffer stream(long file) {
    return Objects.requireNonNull(OPEN.get(file));
  }

  private static long read(long file, long into, long size, long count) {
    ByteBuffer stream = stream(file);
    long items = size <= 0 || count <= 0 ? 0 : Math.min(count, stream.remaining() / size);
    int bytes = (int) (items * size);
    if (bytes > 0) {
      MemoryUtil.memByteBuffer(into, bytes).put(0, stream, stream.position(), bytes);
      stream.position(stream.position() + bytes);
    }
    return items;
  }

  private static int seek(long file, long offset, int origin) {
    ByteBuffer stream = stream(file);
    long to =
        offset
            + switch (origin) {
              case Assimp.aiOrigin_CUR -> stream.position();
              case Assimp.aiOrigin_END -> stream.limit();
              default -> 0;
            };
    if (to < 0 || to > stream.limit()) {
      return Assimp.aiReturn_FAILURE;
    }
    stream.position((int) to);
    return Assimp.aiReturn_SUCCESS;
  }
}
