package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.model.Lens;
import dev.diorama.assets.model.Lens.Orthographic;
import dev.diorama.assets.model.Lens.Perspective;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.edit.SetLens;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.WindowContext;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** How much the active node's camera sees, from the bottom of its picture to the top. */
final class CameraSection implements Section {
  private static final float LEAST_HEIGHT = 0.001f;

  private final Fields<Lens> fields;
  private final VBox box;

  CameraSection(WindowContext desk) {
    fields = new Fields<>(desk);
    box =
        new VBox(
            Controls.label("Camera", "section-title"),
            line(Perspective.class, "Angle", "°"),
            line(Orthographic.class, "Height", ""),
            Controls.paragraph("Press 0 to look through it.", "muted"));
  }

  @Override
  public Node node() {
    return box;
  }

  @Override
  public boolean show(Document document, int node) {
    int id = document.nodes().link(node, "camera");
    if (id >= 0) {
      fields.show(document.model().camera(id));
    }
    return id >= 0;
  }

  private Node line(Class<? extends Lens> kind, String title, String unit) {
    Node number =
        fields.number(
            "Camera " + title,
            unit,
            0.1f,
            CameraSection::span,
            change ->
                new SetLens(lens ->
                    kind.isInstance(lens)
                        ? withSpan(lens, Fields.changed(span(lens), change))
                        : lens));
    return fields.when(kind::isInstance, Controls.line(title, number));
  }

  /** In degrees, or in metres. */
  private static float span(Lens lens) {
    return switch (lens) {
      case Perspective it -> (float) Math.toDegrees(it.fieldOfView());
      case Orthographic it -> 2 * it.halfHeight();
    };
  }

  private static Lens withSpan(Lens lens, float span) {
    return switch (lens) {
      case Perspective it ->
          new Perspective((float) Math.toRadians(Math.clamp(span, 1, 179)), it.near(), it.far());
      case Orthographic it -> {
        float half = Math.max(span, LEAST_HEIGHT) / 2;
        float aspect = it.halfHeight() == 0 ? 1 : it.halfWidth() / it.halfHeight();
        yield new Orthographic(half * aspect, half, it.near(), it.far());
      }
    };
  }
}
