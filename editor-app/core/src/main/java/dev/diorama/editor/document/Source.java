package dev.diorama.editor.document;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.volume.Volumes;
import java.nio.file.Path;

/** A file that something was read from, by its absolute path, and the hash that it had then. */
public record Source(Path file, String hash) {
  public static Source of(Path file, Blob content) {
    return new Source(file.toAbsolutePath().normalize(), content.hash());
  }

  /** Reads the file. One that is gone, or cannot be read, has not changed. */
  public boolean hasChanged(Volumes volumes) {
    try {
      return !volumes.read(file).hash().equals(hash);
    } catch (Refusal _) {
      return false;
    }
  }
}
