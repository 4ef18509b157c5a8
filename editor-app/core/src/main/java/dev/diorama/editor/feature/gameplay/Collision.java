package dev.diorama.editor.feature.gameplay;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.value.ChoiceType;
import dev.diorama.editor.value.ReferenceType;
import dev.diorama.editor.value.SimpleType;
import dev.diorama.editor.value.ValueType;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A node's {@code extras.diorama.collision}. {@link Collisions} says how far it reaches. */
public sealed interface Collision {
  /** A shape that is made from the meshes themselves. */
  enum Fit implements Collision {
    NONE,
    BOX,
    CONVEX,
    MESH;

    private static final List<Fit> ALL = List.of(values());

    @Override
    public Json json() {
      return Json.of(word());
    }

    @Override
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The triangles of a library model, by its id. */
  record OfModel(int id) implements Collision {
    @Override
    public Json json() {
      return JsonObject.EMPTY.with("model", id);
    }
  }

  /** Those of a mesh that no node draws, which is what an export makes of a library model. */
  record OfMesh(int id) implements Collision {
    @Override
    public Json json() {
      return JsonObject.EMPTY.with("mesh", id);
    }
  }

  Json json();

  static ValueType<Collision> type() {
    ChoiceType<Fit> fits = ChoiceType.of(Fit.class);
    return new SimpleType<>(
        fits.description() + ", or {model: a library model whose triangles stand in}",
        (collision, naming) ->
            collision instanceof OfModel(int id)
                ? JsonObject.EMPTY.with("model", ReferenceType.MODEL.write(id, naming))
                : collision.json(),
        (json, naming) ->
            json.value() instanceof JsonObject
                ? new OfModel(naming.findModel(json.get("model")))
                : fits.read(json, naming),
        null);
  }

  /** What the tree's search knows it by. */
  default String word() {
    return "model";
  }

  /** Null if the node has none, or one that is not known. */
  static @Nullable Collision in(JsonObject node) {
    Json value = ExtrasValue.COLLISION.in(node);
    if (value instanceof Json.Text(String word)) {
      for (Fit fit : Fit.ALL) {
        if (word.equalsIgnoreCase(fit.name())) {
          return fit;
        }
      }
    } else if (value instanceof JsonObject other) {
      if (other.get("mesh") instanceof Json.Numeral id) {
        return new OfMesh((int) id.value());
      }
      if (other.get("model") instanceof Json.Numeral id) {
        return new OfModel((int) id.value());
      }
    }
    return null;
  }
}
