package dev.diorama.editor.ui.files;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.editor.document.State;
import dev.diorama.editor.feature.library.FileType;
import dev.diorama.editor.feature.terrain.AddTerrain;
import dev.diorama.editor.feature.terrain.Terrain;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.NumberChange;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.workspace.script.ExportHeightmap;
import dev.diorama.editor.workspace.script.ScriptHost;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import org.joml.Vector2d;
import org.jspecify.annotations.Nullable;

/** Asks what a new terrain is to be like, and writes the selected one's heightmap. */
record TerrainFlow(WindowContext context, FileDialogs dialogs) {
  Action add(Runnable frameSelection) {
    return Action.of("Add a terrain…", () -> askForSize(frameSelection));
  }

  private void askForSize(Runnable frameSelection) {
    TextField width = new TextField("256");
    TextField length = new TextField("256");
    TextField height = new TextField("30");
    BiConsumer<@Nullable Path, Double> start =
        (heightmap, hills) -> {
          Vector2d size = new Vector2d(metres(width), metres(length));
          int seed = context.editor().document().serial();
          AddTerrain add = new AddTerrain("", size, heightmap, metres(height), hills, seed, null);
          context.workspace().start(add, _ -> frameSelection.run());
        };
    Runnable fromHeightmap =
        () ->
            dialogs
                .openOne("Heightmap", FileType.IMAGE, FileType.SKY)
                .ifPresent(file -> start.accept(file, 0.0));
    context
        .sheets()
        .show(
            "Add a terrain",
            Controls.form(
                line("Width", width),
                line("Length", length),
                line("Height", height),
                Controls.paragraph(
                    "The height is that of the hills, or of a heightmap's white. For an EXR that holds metres, give 1.",
                    "muted")),
            new Sheets.Choice("With hills", () -> start.accept(null, 4 * metres(height))),
            new Sheets.Choice("Flat", () -> start.accept(null, 0.0)),
            new Sheets.Choice("From a heightmap…", fromHeightmap),
            Sheets.Choice.CANCEL);
  }

  private static Node line(String caption, TextField field) {
    field.setId(Formatting.slug("new terrain " + caption));
    field.setAccessibleText(caption);
    return Controls.line(caption, field, Controls.label("m", "muted"));
  }

  private static double metres(TextField field) {
    return NumberChange.parse(field.getText())
        .map(typed -> typed.applyTo(0))
        .filter(number -> number >= 0 && number <= 100_000)
        .orElseThrow(() ->
            new Refusal(
                "%s must be a number from 0 to 100,000.".formatted(field.getAccessibleText())));
  }

  Action export() {
    return Action.of(
            "Export the terrain's heightmap…",
            () ->
                dialogs.saveAs(
                    "Export heightmap",
                    "-heights",
                    List.of("png", "exr"),
                    context.sheets(),
                    this::write))
        .enabledWhen(
            context
                .editor()
                .stateProperty()
                .map(state ->
                    !state.selection().isEmpty()
                        && Terrain.COMPONENT.has(state.document(), state.selection().active())));
  }

  private void write(Path file) {
    State state = context.editor().history().state();
    ExportHeightmap export = new ExportHeightmap(state.selection().active(), file, false);
    ScriptHost host = ScriptHost.of(context.workspace());
    context
        .jobs()
        .write(
            "Writing " + FileNames.name(file),
            _ -> JsonCursor.of("", export.write(state, host, context.notices()::warnLater)),
            range -> context.notices().tell(exported(file, range)));
  }

  private static String exported(Path file, JsonCursor range) {
    return "Exported %s. Its black is at %s m, and its white %s m above that."
        .formatted(
            file,
            Decimals.shown(range.get("black").precise(0.0)),
            Decimals.shown(range.get("height").precise(1.0)));
  }
}
