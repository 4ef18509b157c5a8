package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.Decimals;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.FeatureRegistry;
import dev.diorama.editor.feature.scatter.AddGallery;
import dev.diorama.editor.feature.scatter.ScatterLayout;
import dev.diorama.editor.feature.scatter.Scattering;
import dev.diorama.editor.feature.transform.Move;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.fields.FieldBinding;
import dev.diorama.editor.ui.fields.FieldForm;
import dev.diorama.editor.ui.library.LibraryPanel;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;

/** A gallery's pictures, and a switch between its arrangements. Its spacing is the scatter's. */
final class GallerySection implements Section {
  private final Editor editor;
  private final Section fields;
  private final ComboBox<AddGallery.Arrangement> arrangement =
      Controls.comboBox(
          "Gallery layout", List.of(AddGallery.Arrangement.values()), Formatting::title);
  private final ComboBox<Integer> slot = Controls.comboBox("Slot", List.of(), this::slotName);
  private List<String> slotNames = List.of();
  private boolean isUpdating;

  GallerySection(WindowContext context, LibraryPanel library) {
    editor = context.editor();
    arrangement.setId("gallery-layout");
    arrangement
        .valueProperty()
        .subscribe((_, chosen) -> {
          if (!isUpdating && chosen != null) {
            arrange(editor.selection().active(), chosen);
          }
        });
    FieldForm form = new FieldForm(context, library, "gallery.");
    form.<Integer>row("gallery.slot").withControl(this::slotChooser);
    fields = new FieldSection("Gallery", form).withLine(Controls.line("Layout", arrangement));
  }

  private Node slotChooser(FieldBinding<Integer> binding) {
    slot.setId("gallery-slot");
    slot.valueProperty()
        .subscribe((_, chosen) -> {
          if (!isUpdating && chosen != null) {
            binding.apply(chosen);
          }
        });
    return slot;
  }

  private String slotName(int index) {
    return index < slotNames.size() ? slotNames.get(index) : "slot " + index;
  }

  private void showSlots(Document document, Scattering recipe, Scattering.Gallery gallery) {
    int part =
        recipe.models().stream()
            .mapToInt(Scattering.Choice::model)
            .filter(document.library()::isModel)
            .map(model -> gallery.part() >= 0 ? gallery.part() : document.firstWithMesh(model))
            .findFirst()
            .orElse(-1);
    List<String> names = part < 0 ? List.of() : Formatting.slotNames(document, part);
    if (!names.equals(slotNames)) {
      slotNames = names;
      slot.setValue(null);
      slot.getItems().setAll(IntStream.range(0, names.size()).boxed().toList());
    }
    slot.setValue(gallery.slot());
  }

  @Override
  public Node node() {
    return fields.node();
  }

  @Override
  public boolean show(Document document, int node) {
    Scattering recipe = Scattering.COMPONENT.get(document, node);
    if (recipe != null && recipe.gallery() != null) {
      isUpdating = true;
      arrangement.setValue(
          AddGallery.Arrangement.of(recipe.layout(), recipe.gallery().pictures().size())
              .orElse(null));
      showSlots(document, recipe, recipe.gallery());
      isUpdating = false;
    }
    return fields.show(document, node);
  }

  /** The group moves, so that the middle of the pictures stays where it is. */
  private void arrange(int node, AddGallery.Arrangement chosen) {
    Scattering recipe = Objects.requireNonNull(Scattering.COMPONENT.get(editor.document(), node));
    int count = Objects.requireNonNull(recipe.gallery()).pictures().size();
    World world = editor.session().world();
    ScatterLayout layout =
        chosen.layout(count, world.modelBounds(recipe.models().getFirst().model()));
    Vector3d shift =
        AddGallery.Arrangement.centre(recipe.layout(), count)
            .sub(AddGallery.Arrangement.centre(layout, count));
    editor.apply(
        "Change layout",
        FeatureRegistry.field("scatter.layout").set(Targets.of(node), layout),
        new Move(
            Targets.of(node),
            Decimals.round(world.matrix(node, new Matrix4x3d()).transformDirection(shift)),
            false));
  }
}
