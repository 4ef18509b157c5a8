package dev.diorama.editor.workspace;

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
public final class Preparation {
  private final Export export;
  private volatile Progress listener = Progress.NONE;
  private @Nullable PreparedExport prepared;

  public Preparation(Export export) {
    this.export = export;
  }

  public Export export() {
    return export;
  }

  public Preparation reportingTo(Progress progress) {
    listener = progress;
    return this;
  }

  public void cancel() {
    listener =
        _ -> {
          throw new CancellationException();
        };
  }

  /** Call it from a worker. */
  public synchronized PreparedExport result() {
    if (prepared == null) {
      prepared =
          ExportTargets.prepare(
              export, UserFolders.textureCache(), fraction -> listener.reached(fraction));
    }
    return prepared;
  }
}
