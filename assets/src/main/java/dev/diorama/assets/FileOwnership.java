package dev.diorama.assets;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** A file's POSIX owner, group and permissions. */
record FileOwnership(int user, int group, int mode) {
  private static final int PERMISSIONS = 0777;
  private static final int OF_GROUP = 0070;
  private static final int OF_OTHERS = 0007;

  /** Empty on a file system that has none. */
  static Optional<FileOwnership> of(Path file) throws IOException {
    if (!file.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      return Optional.empty();
    }
    Map<String, Object> found = Files.readAttributes(file, "unix:uid,gid,mode");
    ToIntFunction<String> number = name -> (Integer) Objects.requireNonNull(found.get(name));
    return Optional.of(
        new FileOwnership(
            number.applyAsInt("uid"),
            number.applyAsInt("gid"),
            number.applyAsInt("mode") & PERMISSIONS));
  }

  /**
   * Sets as much as the system allows: only root may give a file away, and only a member may choose
   * a group. If the group cannot be kept, the one in its place gets no more rights than everybody.
   */
  void applyTo(Path file) {
    boolean keepsGroup = trySet(file, "unix:gid", group);
    trySet(file, "unix:mode", keepsGroup ? mode : (mode & ~OF_GROUP) | (mode & OF_OTHERS) << 3);
    trySet(file, "unix:uid", user);
  }

  private static boolean trySet(Path file, String attribute, int value) {
    try {
      Files.setAttribute(file, attribute, value);
      return true;
    } catch (IOException _) {
      return false;
    }
  }
}
