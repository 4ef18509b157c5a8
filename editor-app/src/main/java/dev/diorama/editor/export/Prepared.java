package dev.diorama.editor.export;

import dev.diorama.assets.Progress;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.web.Costs;
import dev.diorama.assets.web.WebPage;
import java.nio.file.Path;
import java.util.List;

/**
 * An export that is ready to be written.
 *
 * @param cautions sentences about what the file will not hold as the scene has it
 */
public record Prepared(
    Model model, Format format, ExportOptions.Reader reader, List<String> cautions) {
  /** What it costs a reader. Only for glTF. */
  public Costs costs() {
    if (format == Format.HTML) {
      return WebPage.costs(model);
    }
    return Costs.of(
        model,
        node ->
            reader != ExportOptions.Reader.GODOT || !GodotBodies.isBody(model.nodes().name(node)));
  }

  public void write(Path file, Progress progress) {
    format.write(model, file, progress);
  }
}
