package dev.diorama.assets;

/** The systems whose conventions differ. */
public enum OperatingSystem {
  WINDOWS,
  MACOS,
  OTHER;

  public static final OperatingSystem CURRENT =
      System.getProperty("os.name").startsWith("Windows")
          ? WINDOWS
          : System.getProperty("os.name").startsWith("Mac") ? MACOS : OTHER;
}
