package dev.diorama.editor.ui.files;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.viewport.Backdrop;
import dev.diorama.editor.viewport.FrameRequest;
import dev.diorama.editor.viewport.RenderSettings;
import dev.diorama.editor.viewport.ShadingMode;
import dev.diorama.editor.viewport.StillRenderer;
import dev.diorama.editor.viewport.Viewport;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** "Save picture": the view as {@code diorama render} would draw it, at any size. */
public final class PictureSaver {
  private static final String TITLE = "Save picture";

  private final WindowContext context;

  private final FileDialogs dialogs;
  private final Viewport viewport;
  private final Supplier<FrameRequest> view;
  private final TextField width = side("Width", 1920);
  private final TextField height = side("Height", 1080);
  private final CheckBox traced = new CheckBox("Path traced, with light that bounces");
  private final CheckBox transparent = new CheckBox("Transparent background");

  public PictureSaver(
      WindowContext context, FileDialogs dialogs, Viewport viewport, Supplier<FrameRequest> view) {
    this.context = context;

    this.viewport = viewport;
    this.view = view;
    this.dialogs = dialogs;
  }

  public Action action() {
    Runnable start =
        () -> {
          traced.setSelected(view.get().settings().shading() == ShadingMode.TRACED);
          ask();
        };
    return Action.of(TITLE + "…", start).withIcon(Feather.CAMERA).withKeys("F12");
  }

  /** Draws the view at a size, and writes it as a PNG in the background. */
  private void save(Path file, int columns, int rows, boolean clear, boolean tracing) {
    RenderSettings seen = view.get().settings();
    Backdrop backdrop = clear ? Backdrop.TRANSPARENT : Backdrop.ENVIRONMENT;
    ShadingMode plain = seen.shading() == ShadingMode.TRACED ? ShadingMode.LIT : seen.shading();
    var settings =
        new RenderSettings(
            seen.camera(), columns, rows, tracing ? ShadingMode.TRACED : plain, 4, true, backdrop);
    World world = view.get().world();
    context
        .jobs()
        .write(
            "Drawing " + FileNames.name(file),
            progress -> {
              Pixels pixels =
                  tracing
                      ? trace(world, settings, progress.part(0, 0.95))
                      : viewport.still(world, settings);
              progress.reached(tracing ? 0.95 : 0.7);
              AtomicFile.write(file, Images.encodePng(pixels)::writeTo);
              return file;
            },
            _ -> context.notices().tell("Saved %s.".formatted(FileNames.name(file))));
  }

  /** With a renderer of its own, so that the viewport goes on drawing meanwhile. */
  private static Pixels trace(World world, RenderSettings settings, Progress progress) {
    try (StillRenderer renderer = new StillRenderer(_ -> {})) {
      return renderer.trace(world, settings, 0, progress).pixels();
    }
  }

  private void ask() {
    VBox form =
        Controls.form(
            Controls.line("Pixels", width, Controls.label("×"), height),
            Controls.line("", traced),
            Controls.line("", transparent),
            Controls.paragraph(
                "It shows as much from top to bottom as the viewport, without the grid and the markers.",
                "muted"));
    context
        .sheets()
        .show(TITLE, form, new Sheets.Choice("Save…", this::chooseFile), Sheets.Choice.CANCEL);
  }

  private void chooseFile() {
    int columns = pixels(width);
    int rows = pixels(height);
    if (Math.min(columns, rows) < 1 || Math.max(columns, rows) > Images.MAX_SIDE) {
      context
          .notices()
          .tell("Each side must be a whole number from 1 to %d.".formatted(Images.MAX_SIDE));
      ask();
      return;
    }
    dialogs.saveAs(
        TITLE,
        " picture",
        List.of("png"),
        context.sheets(),
        file -> save(file, columns, rows, transparent.isSelected(), traced.isSelected()));
  }

  private static int pixels(TextField field) {
    String text = field.getText().strip();
    return text.matches("\\d{1,6}") ? Integer.parseInt(text) : 0;
  }

  private static TextField side(String name, int pixels) {
    TextField field = Controls.growing(new TextField(Integer.toString(pixels)));
    field.setAccessibleText(name);
    field.setId("picture-" + name.toLowerCase(Locale.ROOT));
    field.setPrefColumnCount(4);
    return field;
  }
}
