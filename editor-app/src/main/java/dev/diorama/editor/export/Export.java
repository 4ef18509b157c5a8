package dev.diorama.editor.export;

import dev.diorama.assets.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An export that is ready to be written. */
public record Export(Flattened scene, Format format) {
  /** Sentences about what the file will not hold as the scene has it. To be shown beforehand. */
  public List<String> cautions() {
    List<String> cautions = new ArrayList<>(scene.cautions());
    List<String> losses = format.losses(scene.model());
    if (!losses.isEmpty()) {
      cautions.add("The file will not hold: %s.".formatted(String.join(", ", losses)));
    }
    return cautions;
  }

  public void write(Path file, Progress progress) {
    format.write(scene.model(), file, progress);
  }
}
