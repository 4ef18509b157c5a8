package dev.diorama.editor.export;

import dev.diorama.assets.Progress;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.web.WebCosts;
import dev.diorama.assets.web.WebPage;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * An export that is ready to be written.
 *
 * @param warnings sentences about what the file will not hold as the scene has it
 */
public record PreparedExport(
    Model model, ExportFormat format, BiConsumer<Path, Progress> writer, List<String> warnings) {
  /** Of a format that holds just the model. A page with an empty title is named after its file. */
  public static PreparedExport of(
      Model model, ExportFormat format, String title, List<String> warnings) {
    return new PreparedExport(
        model,
        format,
        (file, progress) -> format.write(model, file, title, progress),
        List.copyOf(warnings));
  }

  /** What it costs a reader. Only for glTF. */
  public WebCosts costs(ExportOptions options) {
    WebCosts costs = format == ExportFormat.HTML ? WebPage.costs(model) : WebCosts.of(model);
    return options.instancing() == InstancingMode.NONE ? costs.withoutNotInstanced() : costs;
  }

  public void write(Path file, Progress progress) {
    writer.accept(file, progress);
  }
}
