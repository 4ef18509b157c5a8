package dev.diorama.editor.feature.lighting;

import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.light.Panorama;
import dev.diorama.assets.volume.Volumes;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.SetField;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.value.Doc;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

@Doc(
    "Lights the scene by a panorama. A photograph has its own sun, so the built-in one goes out with it, and comes back with the built-in sky.")
public record ImportEnvironment(
    @Doc("An `.hdr` or an `.exr`. If left out, the built-in sky.") @Nullable Path path)
    implements Task {
  @Override
  public String activity() {
    return "Reading the sky";
  }

  @Override
  public Change prepare(Context context) {
    if (path == null) {
      return new Using(null);
    }
    try (Volumes volumes = new Volumes()) {
      Blob bytes = volumes.read(path);
      Refusal.withContext(path, () -> Panorama.decode(bytes));
      return new Using(new Environment.SkyImage(FileNames.name(path), bytes));
    }
  }

  /** Uses a panorama that has been read. */
  public record Using(Environment.@Nullable SkyImage panorama) implements Change {
    @Override
    public String label() {
      return "Import environment";
    }

    @Override
    public void apply(Draft draft) {
      Environment.PANORAMA.set(draft, 0, panorama);
      Environment.<Float>field("sunStrength")
          .set(SetField.PROJECT, panorama == null ? 1f : 0f)
          .apply(draft);
    }
  }
}
