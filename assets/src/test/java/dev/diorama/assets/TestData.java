package dev.diorama.assets;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;

/** Outside test data. A test that asks for it is skipped where there is none. */
public final class TestData {
  private TestData() {}

  public static Path path(String relative) {
    String root = System.getenv("DIORAMA_TEST_DATA");
    assumeTrue(root != null && !root.isEmpty(), "DIORAMA_TEST_DATA is not set");
    return Path.of(root, relative);
  }
}
