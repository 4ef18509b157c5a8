package dev.diorama.assets;

import java.nio.file.Path;

/** The comparer that lies beside the outside test data. A test is skipped where there is none. */
public final class GltfSame {
  private GltfSame() {}

  public static void assertSame(Path source, Path export) {
    tool().run(source, export);
  }

  /** Compares only which mesh stands where in the world. */
  public static void assertSamePlaces(Path source, Path export) {
    tool().run("--placed", source, export);
  }

  private static ExternalTool tool() {
    return ExternalTool.onPath("python3", "-B", TestData.path("../tools/gltf-same").toString());
  }
}
