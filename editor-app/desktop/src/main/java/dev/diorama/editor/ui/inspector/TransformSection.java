package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.edit.SetTransform;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.NumberField;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.joml.Vector3d;

/** Position, rotation and scale, relative to the parent. */
final class TransformSection implements Section {
  private final Map<SetTransform.Property, List<NumberField>> fields =
      new EnumMap<>(SetTransform.Property.class);
  private final VBox box = new VBox(Controls.label("Transform", "section-title"));

  private final Mixed mixed = new Mixed();
  private final Editor editor;

  TransformSection(WindowContext desk) {
    editor = desk.editor();
    add(desk, "Position", SetTransform.Property.POSITION, 0.02);
    add(desk, "Rotation", SetTransform.Property.ROTATION, 0.5);
    add(desk, "Scale", SetTransform.Property.SCALE, 0.01);
  }

  private void add(
      WindowContext desk, String name, SetTransform.Property property, double perPixel) {
    List<NumberField> three =
        IntStream.range(0, 3)
            .mapToObj(axis ->
                new NumberField(
                    desk,
                    name,
                    "XYZ".substring(axis, axis + 1),
                    perPixel,
                    change ->
                        new SetTransform(
                            property, v -> v.setComponent(axis, change.apply(v.get(axis))))))
            .toList();
    fields.put(property, three);
    box.getChildren()
        .add(Controls.line(name, three.stream().map(NumberField::node).toArray(Node[]::new)));
  }

  @Override
  public Node node() {
    return box;
  }

  @Override
  public boolean show(Document document, int node) {
    fields.forEach((property, three) -> {
      Vector3d value = property.of(document.nodes(), node);
      IntStream.range(0, 3).forEach(axis -> three.get(axis).show(value.get(axis)));
    });
    mixed.check(
        editor.selection(),
        each -> values(document, each),
        differing -> {
          List<NumberField> all = fields.values().stream().flatMap(List::stream).toList();
          IntStream.range(0, all.size()).forEach(i -> all.get(i).setMixed(differing.get(i)));
        });
    return true;
  }

  /** In thousandths, as they are shown. */
  private List<Long> values(Document document, int node) {
    List<Long> values = new ArrayList<>();
    for (SetTransform.Property property : fields.keySet()) {
      Vector3d value = property.of(document.nodes(), node);
      for (int axis = 0; axis < 3; axis++) {
        values.add(Math.round(1000.0 * value.get(axis)));
      }
    }
    return values;
  }
}
