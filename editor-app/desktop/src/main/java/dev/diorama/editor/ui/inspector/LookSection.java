package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.fields.FieldForm;
import dev.diorama.editor.ui.fields.FieldRow;
import dev.diorama.editor.ui.library.LibraryPanel;
import dev.diorama.editor.ui.library.TextureThumbnails;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Texture, tint, tiling and offset by material slot. They change these instances, and no other. */
final class LookSection implements Section {
  private final WindowContext context;
  private final LibraryPanel library;
  private final SlotList slots;
  private final Label scope = Controls.label("", "muted");
  private final MaterialEditor material;

  /** By slot, made as each is first chosen. */
  private final Map<Integer, FieldForm> forms = new HashMap<>();

  private final VBox chosenForm = new VBox();
  private final VBox box;

  LookSection(WindowContext context, TextureThumbnails thumbnails, LibraryPanel library) {
    this.context = context;
    this.library = library;
    slots = new SlotList(context.editor(), thumbnails);
    material = new MaterialEditor(context, library);
    slots
        .chosen()
        .subscribe(
            (_, _) -> showSlot(context.editor().document(), context.editor().selection().active()));
    chosenForm.getChildren().add(forms.computeIfAbsent(0, this::form).node());
    box =
        new VBox(
            Controls.row(
                "line", Controls.label("Own look", "section-title"), Controls.spacer(), scope),
            slots.node(),
            chosenForm,
            material.node());
  }

  private FieldForm form(int slot) {
    LookFields look = new LookFields(slot);
    FieldForm form =
        new FieldForm(
            context,
            library,
            look.texture().name(),
            look.tint().name(),
            look.tiling().name(),
            look.offset().name());
    FieldRow<Rgba> tint = form.row(look.tint().name());
    BooleanProperty isTinted = new SimpleBooleanProperty();
    tint.binding()
        .onShow(colour -> isTinted.set(tint.binding().isMixed() || !colour.equals(Rgba.WHITE)));
    tint.append(
        Action.of("No tint", () -> tint.binding().apply(Rgba.WHITE))
            .withIcon(Feather.X)
            .enabledWhen(isTinted)
            .iconButton());
    return form;
  }

  @Override
  public Node node() {
    return box;
  }

  @Override
  public boolean show(Document document, int node) {
    int instance = document.firstWithMesh(node);
    List<Primitive> primitives =
        document.model().mesh(instance < 0 ? -1 : document.nodes().mesh(instance));
    if (primitives.isEmpty() || Recipes.whole(document, instance) != instance) {
      return false;
    }
    long triangles = primitives.stream().mapToLong(slot -> slot.shape().triangleCount()).sum();
    scope.setText(
        instance == node ? Formatting.count(triangles, "triangle") : "of everything inside");
    slots.show(document, primitives, document.look(instance));
    showSlot(document, node);
    return true;
  }

  private void showSlot(Document document, int node) {
    int slot = slots.chosen().get();
    FieldForm form = forms.computeIfAbsent(slot, this::form);
    if (!chosenForm.getChildren().contains(form.node())) {
      chosenForm.getChildren().setAll(form.node());
    }
    form.show(document, node);
    material.show(document, slot, slots.slot(slot).materialId());
  }
}
