package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.SelectSimilar;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.OwnMaterial;
import dev.diorama.editor.edit.SetLook;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.LatestTask;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.library.LibraryPanel;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** The material of the chosen slot. Unlike a look, it is shared, and says with how many. */
final class MaterialEditor {
  private final WindowContext desk;
  private final MaterialForm form;
  private final Label reach = Controls.paragraph("", "reach");
  private final BooleanProperty shared = new SimpleBooleanProperty();
  private final LatestTask counting = new LatestTask();

  private final VBox box;
  private List<Object> counted = List.of();
  private int material = -1;
  private int instance;
  private int slot;

  MaterialEditor(WindowContext desk, LibraryPanel library) {
    this.desk = desk;
    form = new MaterialForm(desk, library);
    Action own = Action.of("Make own copy", this::makeOwn).when(shared);
    Action choose = Action.of("Use another…", () -> library.chooseMaterial(this::use));
    box =
        Controls.styled(
            new VBox(
                Controls.label("Material", "section-title"),
                reach,
                Controls.row("line", Controls.plain(own), Controls.plain(choose)),
                form.node()),
            "material");
  }

  Node node() {
    return box;
  }

  /** Shows a slot of an instance, whose material has this id; -1 for glTF's default one. */
  void show(Document document, int shownInstance, int shownSlot, int id) {
    instance = shownInstance;
    slot = shownSlot;
    material = id;
    Controls.setShown(form.node(), id >= 0);
    if (id < 0) {
      counted = List.of();
      shared.set(true);
      reach.setText("This slot has glTF's default material. Make a copy to edit it.");
    } else {
      form.show(document.model(), id);
      count(document);
    }
  }

  /** It takes a pass over all nodes, so it is done in the background, and not for a mere move. */
  private void count(Document document) {
    Selection selection = desk.editor().selection();
    int id = material;
    List<Object> cause =
        List.of(id, selection, document.nodes().meshes(), document.looks(), document.flags());
    if (!cause.equals(counted)) {
      counted = cause;
      counting.run(
          () -> {
            var users = SelectSimilar.usersOfMaterial(document, id).toBitSet();
            int all = users.cardinality();
            users.andNot(selection.withDescendants(document));
            return new int[] {all, users.cardinality()};
          },
          counts -> {
            if (id == material) {
              shared.set(counts[1] > 0);
              Controls.setState(reach, "shared", counts[1] > 0);
              reach.setText(
                  counts[1] > 0
                      ? "Shared: changes here reach all %s that have it."
                          .formatted(Formatting.count(counts[0], "instance"))
                      : "Changes here reach only what is selected.");
            }
          });
    }
  }

  private void makeOwn() {
    desk.editor().apply(new OwnMaterial(desk.editor().bench().dressed().with(instance), slot));
  }

  private void use(int other) {
    desk.editor().apply(SetLook.withMaterial(desk.editor().bench().dressed(), slot, other));
  }
}
