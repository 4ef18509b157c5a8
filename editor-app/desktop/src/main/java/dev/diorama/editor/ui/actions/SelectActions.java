package dev.diorama.editor.ui.actions;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.SelectSimilar;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.hierarchy.Isolate;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.NodeSwitch;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.List;
import java.util.function.BiFunction;
import org.kordamp.ikonli.feather.Feather;

/** The Select menu: selecting, hiding, isolating and locking nodes. */
public record SelectActions(WindowContext context) {
  public List<List<Action>> groups() {
    Editor editor = context.editor();
    return List.of(
        List.of(
            select("Select all", (document, _) -> Selection.all(document)).withKeys("Shortcut+A"),
            select("Select none", (_, _) -> Selection.EMPTY)
                .withKeys("Shortcut+Shift+A")
                .enabledWhen(editor.hasSelection()),
            select("Invert the selection", SelectSimilar::inverse).withKeys("Shortcut+Alt+I"),
            select("Select the parents", SelectActions::parents)
                .withKeys("Alt+Up")
                .enabledWhen(editor.hasSelection())),
        List.of(
            select("Select all of the same model", SelectSimilar::sameModel)
                .withKeys("Shift+M")
                .enabledWhen(editor.hasSelection()),
            select("Select all of the same material", SelectSimilar::sameMaterial)
                .enabledWhen(editor.hasSelection()),
            select("Select all of the same texture", SelectSimilar::sameTexture)
                .enabledWhen(editor.hasSelection())),
        List.of(hide(), clear("Show all", NodeSwitch.HIDDEN).withKeys("Alt+H"), isolate()),
        List.of(lock(), clear("Unlock all", NodeSwitch.LOCKED).withKeys("Alt+L")));
  }

  public Action hide() {
    return Action.of("Hide or show", () -> toggle(NodeSwitch.HIDDEN))
        .withIcon(Feather.EYE_OFF)
        .withKeys("H")
        .enabledWhen(context.editor().hasSelection());
  }

  public Action lock() {
    return Action.of("Lock or unlock", () -> toggle(NodeSwitch.LOCKED))
        .withIcon(Feather.LOCK)
        .withKeys("Shortcut+L")
        .enabledWhen(context.editor().hasSelection());
  }

  private Action isolate() {
    return Action.of(
            "Isolate, or end isolation",
            () -> {
              context.editor().apply(new Isolate(context.editor().targets()));
              boolean ended = context.editor().document().having(Flag.SET_ASIDE).isEmpty();
              context
                  .notices()
                  .tell(
                      ended
                          ? "Isolation is off."
                          : "Only the selection is shown. Press / to end that.");
            })
        .withKeys("Slash", "Divide");
  }

  private void toggle(NodeSwitch which) {
    Editor editor = context.editor();
    which.toggle(editor, editor.targets(), editor.selection().active());
  }

  private Action clear(String title, NodeSwitch which) {
    return Action.of(title, () -> which.clearAll(context.editor(), title));
  }

  private Action select(String title, BiFunction<Document, Selection, Selection> choose) {
    Editor editor = context.editor();
    return Action.of(
        title, () -> editor.select(choose.apply(editor.document(), editor.selection())));
  }

  /** A root stays selected. */
  private static Selection parents(Document document, Selection selection) {
    return Selection.of(
        selection.stream()
            .map(node -> document.nodes().parent(node) < 0 ? node : document.nodes().parent(node)));
  }
}
