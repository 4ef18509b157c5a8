package dev.diorama.editor.edit;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Image;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.light.Panorama;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Environment;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Lights the scene by an {@code .hdr}, or by the built-in sky again. A photograph has its own sun,
 * so ours goes out with the one and comes back with the other.
 */
public record SetPanorama(@Nullable Image panorama) implements Edit {
  /** Reads the file, or refuses it. This is work for the background. */
  public static SetPanorama of(Path file) {
    Blob bytes = Blob.read(file);
    Refusal.saidOf(file, () -> Panorama.decode(bytes));
    return new SetPanorama(new Image(String.valueOf(file.getFileName()), "", bytes));
  }

  @Override
  public String label() {
    return panorama == null ? "Use the built-in sky" : "Import environment";
  }

  @Override
  public void apply(Draft draft) {
    draft.setPanorama(panorama);
    JsonObject settings = Environment.settings(draft.before());
    draft.setPreference(
        Environment.PREFERENCE,
        Environment.Dial.SUN_STRENGTH.set(settings, panorama == null ? 1 : 0));
  }
}
