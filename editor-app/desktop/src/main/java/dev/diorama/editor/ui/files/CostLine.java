package dev.diorama.editor.ui.files;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.LatestTask;
import dev.diorama.editor.workspace.Preparation;
import java.util.concurrent.atomic.AtomicInteger;
import javafx.application.Platform;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/**
 * The size and draw calls of the form's export, which is prepared in the background to measure it.
 */
final class CostLine {
  private static final String MEASURING = "Measuring…";

  private final Label text = Controls.paragraph("");
  private final LatestTask measuring = new LatestTask();
  private @Nullable Preparation current;

  CostLine() {
    text.setId("export-costs");
  }

  Region node() {
    return text;
  }

  void show(Export export) {
    if (current != null && current.export().equals(export)) {
      return;
    }
    stop();
    if (!export.format().isGltf()) {
      return;
    }
    Preparation next = new Preparation(export);
    AtomicInteger shown = new AtomicInteger();
    current =
        next.reportingTo(fraction -> {
          int percent = (int) (100 * fraction);
          if (shown.getAndSet(percent) != percent) {
            Platform.runLater(() -> say(next, MEASURING + " " + percent + "%"));
          }
        });
    text.setText(MEASURING);
    measuring.run(() -> measure(next), costs -> say(next, costs));
  }

  /** Hands over the preparation of this export, so that what has been done is not done again. */
  Preparation take(Export export) {
    Preparation taken =
        current != null && current.export().equals(export) ? current : new Preparation(export);
    if (taken.equals(current)) {
      current = null;
    }
    stop();
    return taken;
  }

  void stop() {
    if (current != null) {
      current.cancel();
      current = null;
    }
  }

  private void say(Preparation about, String words) {
    if (about.equals(current)) {
      text.setText(words);
    }
  }

  private static String measure(Preparation preparation) {
    try {
      return preparation.result().costs(preparation.export().options()).line();
    } catch (Refusal e) {
      return e.getMessage();
    }
  }
}
