package dev.diorama.editor.export;

import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.Instancing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * An export that is ready to be written.
 *
 * @param instancing whether to list the nodes that share a mesh; only if {@link
 *     Format#hasInstancing}
 */
public record Export(Flattened scene, Format format, boolean instancing) {
  public Export(Flattened scene, Format format) {
    this(scene, format, false);
  }

  /** Sentences about what the file will not hold as the scene has it. To be shown beforehand. */
  public List<String> cautions() {
    List<String> cautions = new ArrayList<>(scene.cautions());
    List<String> losses = new ArrayList<>(format.losses(scene.model()));
    if (instancing) {
      losses.addAll(Instancing.losses(scene.model()));
    }
    if (!losses.isEmpty()) {
      cautions.add("The file will not hold: %s.".formatted(String.join(", ", losses)));
    }
    return cautions;
  }

  public void write(Path file, Progress progress) {
    format.write(instancing ? Instancing.batch(scene.model()) : scene.model(), file, progress);
  }
}
