package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.MaterialExtensions;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.feature.material.MaterialUsers;
import dev.diorama.editor.feature.material.OwnMaterial;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.LatestTask;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.fields.FieldForm;
import dev.diorama.editor.ui.library.LibraryPanel;
import dev.diorama.editor.value.ReferenceType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** The material of the chosen slot. Unlike a look, it is shared, and says with what. */
final class MaterialEditor {
  private static final int MAX_NAMED = 2;

  private final Editor editor;
  private final FieldForm form;
  private final Label usage = Controls.paragraph("", "muted");
  private final Label notes = Controls.paragraph("", "muted");
  private final BooleanProperty shared = new SimpleBooleanProperty();
  private final LatestTask counting = new LatestTask();
  private final VBox box;
  private List<Object> shown = List.of();
  private List<Object> counted = List.of();
  private int slot;

  MaterialEditor(WindowContext context, LibraryPanel library) {
    editor = context.editor();
    form = new FieldForm(context, library, "material.");
    Stream.of("material.normalStrength", "material.occlusionStrength")
        .forEach(name -> form.row(name).withCaption("Strength"));
    Action own =
        Action.of("Make own copy", () -> editor.apply(new OwnMaterial(editor.targets(), slot)))
            .enabledWhen(shared);
    Action choose =
        Action.of(
            "Use another…",
            () ->
                library.choose(
                    ReferenceType.MATERIAL,
                    other ->
                        editor.apply(
                            new LookFields(slot).material().set(editor.targets(), other))));
    box =
        Controls.styled(
            new VBox(
                Controls.label("Material", "section-title"),
                usage,
                Controls.row("line", Controls.formButton(own), Controls.formButton(choose)),
                notes,
                form.node()),
            "material");
  }

  Node node() {
    return box;
  }

  /** Shows the material that a slot has; -1 for glTF's default one. */
  void show(Document document, int shownSlot, int material) {
    slot = shownSlot;
    Model model = document.model();
    List<Object> inputs =
        List.of(
            material,
            model.table(Kind.MATERIAL),
            model.table(Kind.TEXTURE),
            model.table(Kind.SAMPLER),
            model.table(Kind.IMAGE));
    if (!inputs.equals(shown)) {
      shown = inputs;
      Controls.setShown(form.node(), form.show(document, material));
      notes.setText(notes(document.model().field(Kind.MATERIAL, material)));
      Controls.setShown(notes, !notes.getText().isEmpty());
    }
    if (material < 0) {
      counted = List.of();
      shared.set(true);
      Controls.setPseudoClass(usage, "shared", false);
      usage.setText("This slot has glTF's default material. Make a copy to edit it.");
    } else {
      countUsers(document, material);
    }
  }

  private static String notes(JsonCursor material) {
    List<String> notes = new ArrayList<>();
    if (!Material.undrawn(material).isEmpty()) {
      notes.add("Kept for export, but not drawn: " + String.join(", ", Material.undrawn(material)));
    }
    if (material.extension(MaterialExtensions.SPECULAR_GLOSSINESS).exists()) {
      notes.add("Specular-glossiness. Changing its colour, metal or roughness converts it.");
    }
    return String.join("\n", notes);
  }

  /** It takes a pass over all nodes, so it is done in the background, and not for a mere move. */
  private void countUsers(Document document, int material) {
    Selection selection = editor.selection();
    List<Object> inputs =
        List.of(material, selection, document.nodes().meshes(), document.looks(), document.flags());
    if (!inputs.equals(counted)) {
      counted = inputs;
      counting.runOver(
          document.nodes().size(),
          () -> MaterialUsers.of(document, material, selection),
          users -> {
            if (inputs.equals(counted)) {
              shared.set(users.isShared());
              Controls.setPseudoClass(usage, "shared", users.isShared());
              usage.setText(describe(users));
            }
          });
    }
  }

  private static String describe(MaterialUsers users) {
    if (!users.isShared()) {
      return "Changes here reach only what is selected.";
    }
    String instances =
        users.unselected() > 0
            ? "all %s".formatted(Formatting.count(users.instances(), "instance"))
            : "what is selected";
    String models =
        users.models().size() > MAX_NAMED
            ? Formatting.count(users.models().size(), "model")
            : users.models().stream()
                .map(model -> Formatting.oneLine(model.name()))
                .collect(Collectors.joining(" and "));
    return "Shared: changes here reach %s%s."
        .formatted(instances, models.isEmpty() ? "" : ", and %s in the library".formatted(models));
  }
}
