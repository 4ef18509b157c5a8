package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.GltfComponents;
import dev.diorama.editor.feature.prefab.ApplyOverride;
import dev.diorama.editor.feature.recipe.Revert;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.value.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * What a node overrides of its model, prefab or recipe: a button for each member, which reverts it
 * on the selection.
 */
final class OverrideList {
  private static final Map<String, String> TITLES =
      Map.of(GltfComponents.MEMBERS.member(), "Properties", GltfComponents.BASIS.member(), "Shear");

  private record Overrides(List<String> members, List<String> forPrefab, boolean hasDeletedParts) {}

  private final Editor editor;
  private final FlowPane buttons = Controls.growing(Controls.styled(new FlowPane(), "overrides"));
  private final HBox line =
      Controls.styled(Controls.line("Overrides", buttons), "field-row", "tall");
  private @Nullable Overrides shown;

  OverrideList(Editor editor) {
    this.editor = editor;
    buttons.setId("overrides");
    buttons.setPrefWrapLength(190);
  }

  Node node() {
    return line;
  }

  /**
   * Not for a drag's preview: the rows below would move under the pointer, and finding an instance
   * takes a search.
   */
  void show(Document document, int node) {
    if (!document.equals(editor.history().committed())) {
      return;
    }
    List<Component<?>> overridden = Revert.overrides(document, node);
    Overrides now =
        new Overrides(
            overridden.stream().map(Component::member).toList(),
            overridden.stream()
                .filter(each -> ApplyOverride.canTake(document, node, each))
                .map(Component::member)
                .toList(),
            Revert.hasDeleted(document, node));
    if (now.equals(shown)) {
      return;
    }
    shown = now;
    List<Node> all = new ArrayList<>();
    for (String member : now.members()) {
      String title = TITLES.getOrDefault(member, Spelling.capitalised(Spelling.words(member)));
      Node revert = button(title, "Revert " + title.toLowerCase(Locale.ROOT), member);
      Action apply =
          Action.of(
                  "Apply %s to the prefab".formatted(title.toLowerCase(Locale.ROOT)),
                  () -> editor.apply(new ApplyOverride(editor.selection().active(), member)))
              .withIcon(Feather.UPLOAD);
      all.add(
          now.forPrefab().contains(member)
              ? Controls.row("line", revert, apply.iconButton())
              : revert);
    }
    if (now.hasDeletedParts() || all.size() > 1) {
      all.add(
          button(
              all.isEmpty()
                  ? "Deleted parts"
                  : now.hasDeletedParts() ? "All, and deleted parts" : "All",
              "Revert all",
              ""));
    }
    buttons.getChildren().setAll(all.isEmpty() ? List.of(Controls.label("None", "muted")) : all);
  }

  private Node button(String title, String label, String member) {
    Button button =
        Controls.formButton(
            Action.of(title, () -> editor.apply(label, new Revert(editor.targets(), member)))
                .withIcon(Feather.ROTATE_CCW));
    button.setId(Formatting.slug(label));
    button.setTooltip(Controls.tooltip(label + ", to follow its model, prefab or group again."));
    return button;
  }
}
