package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.feature.transform.TransformFeature;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.Axis;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.NumberChange;
import dev.diorama.editor.ui.common.NumberField;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.fields.FieldForm;
import dev.diorama.editor.ui.library.LibraryPanel;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;

/** Position, rotation and scale, and for a model its size in metres, which sets its scale. */
final class TransformSection implements Section {
  private final Editor editor;
  private final FieldSection fields;
  private final List<NumberField> sides = new ArrayList<>();
  private final HBox size = Controls.styled(Controls.line("Size"), "field-row");

  /** The node's size in metres if its own scale were one. */
  private final Vector3d unscaled = new Vector3d();

  /** Its scale, without the preview of an open drag. */
  private final Vector3d committed = new Vector3d();

  TransformSection(WindowContext context, LibraryPanel library) {
    editor = context.editor();
    for (Axis axis : Axis.values()) {
      int part = sides.size();
      sides.add(
          new NumberField(context, "size " + axis, 0.02, change -> resize(part, change))
              .withLetter(axis.name()));
      size.getChildren().add(sides.getLast().node());
    }
    Tooltip.install(
        size,
        Controls.tooltip("Size\nIn metres, along its own axes. Changing it changes the scale."));
    fields =
        new FieldSection(
                "Transform", new FieldForm(context, library, "position", "rotation", "scale"))
            .withLine(size);
  }

  /** An axis along which the model is flat keeps its scale, and a mirrored one stays mirrored. */
  private Edit resize(int part, NumberChange change) {
    double metres = unscaled.get(part);
    double before = committed.get(part);
    double scale = metres > 0 ? change.applyTo(metres * Math.abs(before)) / metres : before;
    return TransformFeature.SCALE
        .part(part)
        .set(editor.targets(), Decimals.rounded(Math.copySign(scale, before)));
  }

  @Override
  public Node node() {
    return fields.node();
  }

  @Override
  public boolean show(Document document, int node) {
    World world = editor.session().world();
    int model = document.placedModel(node);
    Bounds box =
        model >= 0 ? world.modelBounds(model) : world.meshBounds(document.nodes().mesh(node));
    Controls.setShown(size, !box.isEmpty() && editor.selection().size() == 1);
    unscaled
        .set(box.size())
        .mul(
            world.matrix(document.nodes().parent(node), new Matrix4x3d()).getScale(new Vector3d()));
    editor.history().committed().nodes().scale(node, committed);
    Vector3d metres = document.nodes().scale(node, new Vector3d()).absolute().mul(unscaled);
    IntStream.range(0, 3).forEach(part -> sides.get(part).show(metres.get(part), false));
    return fields.show(document, node);
  }
}
