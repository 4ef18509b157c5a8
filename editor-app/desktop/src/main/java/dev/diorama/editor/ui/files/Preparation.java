package dev.diorama.editor.ui.files;

import dev.diorama.assets.Progress;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.PreparedExport;
import dev.diorama.editor.project.UserFolders;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * An export that is prepared only once, although the form wants its costs and the writing its
 * bytes. Either may begin the work, and the later one takes over its progress.
 */
final class Preparation {
  private final Export export;
  private volatile Progress listener = Progress.NONE;
  private @Nullable PreparedExport prepared;

  Preparation(Export export) {
    this.export = export;
  }

  Export export() {
    return export;
  }

  Preparation reportingTo(Progress progress) {
    listener = progress;
    return this;
  }

  void cancel() {
    listener =
        _ -> {
          throw new CancellationException();
        };
  }

  /** Call it from a worker. */
  synchronized PreparedExport result() {
    if (prepared == null) {
      prepared = export.prepare(UserFolders.textureCache(), fraction -> listener.reached(fraction));
    }
    return prepared;
  }
}
