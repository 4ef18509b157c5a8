package dev.diorama.editor.feature.recipe;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.KeyNaming;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.value.ValueType;
import java.nio.charset.StandardCharsets;
import org.joml.Matrix4x3dc;
import org.joml.Vector3dc;

/**
 * A hash of what a region is made from. It goes by keys, never rows, so it is the same after a
 * save. Projects store it.
 */
public record InputHash(long value) {
  public static final InputHash START = new InputHash(0);

  public InputHash with(long bits) {
    return new InputHash(Keys.scramble(value + bits + 0x9e3779b97f4a7c15L));
  }

  /** To a micrometre, so that the rounding of a product of matrices does not count. */
  public InputHash with(double number) {
    return with(Math.round(number * 1e6));
  }

  public InputHash with(Vector3dc point) {
    return with(point.x()).with(point.y()).with(point.z());
  }

  public InputHash with(Matrix4x3dc matrix) {
    InputHash hash = this;
    for (double number : matrix.get(new double[12])) {
      hash = hash.with(number);
    }
    return hash;
  }

  public <T> InputHash with(T settings, ValueType<T> type, Document document) {
    return with(JsonText.write(type.write(settings, new KeyNaming(document))));
  }

  public InputHash with(String text) {
    InputHash hash = this;
    for (byte each : text.getBytes(StandardCharsets.UTF_8)) {
      hash = hash.with((long) each);
    }
    return hash;
  }

  /** With a model's meshes and their looks, which {@link Variant#dressed} goes by. */
  public InputHash withSlots(Document document, int model) {
    return with(
        document.subtrees(Ids.of(model)).stream()
            .mapToLong(row ->
                START
                    .with(document.key(EntityType.of(Kind.MESH), document.nodes().mesh(row)))
                    .with(document.look(row), Look.COMPONENT.type(), document)
                    .value())
            .sum());
  }
}
