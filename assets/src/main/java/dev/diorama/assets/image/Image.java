package dev.diorama.assets.image;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An image file in a model. The window calls it a texture.
 *
 * @param name what to call it in a list or a warning: its own name, else its file's
 * @param uri where the model said that it lies; empty if it was embedded
 * @param bytes the file as it came; null if it is missing
 */
public record Image(String name, String uri, @Nullable Blob bytes) {
  /** The name, and the file where that says more. */
  public String description() {
    return uri.isEmpty() || uri.endsWith(name) ? name : "%s (%s)".formatted(name, uri);
  }

  /** Nothing if the file is missing or broken. */
  public Optional<Images.Size> size() {
    try {
      return Optional.ofNullable(bytes).map(Images::size);
    } catch (Refusal _) {
      return Optional.empty();
    }
  }
}
