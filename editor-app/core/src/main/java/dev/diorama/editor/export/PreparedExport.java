package dev.diorama.editor.export;

import dev.diorama.assets.Progress;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.web.WebCosts;
import dev.diorama.assets.web.WebPage;
import java.nio.file.Path;
import java.util.List;

/**
 * An export that is ready to be written.
 *
 * @param title of a page; empty to name it after its file
 * @param cautions sentences about what the file will not hold as the scene has it
 */
public record PreparedExport(
    Model model, ExportFormat format, String title, List<String> cautions) {
  /** What it costs a reader. Only for glTF. */
  public WebCosts costs() {
    if (format == ExportFormat.HTML) {
      return WebPage.costs(model);
    }
    return WebCosts.of(model);
  }

  public void write(Path file, Progress progress) {
    format.write(model, file, title, progress);
  }
}
