package dev.diorama.editor.gameplay;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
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

  /** What the tree's search knows it by. */
  default String word() {
    return "model";
  }

  /** Null if the node does not say, or says something that is not known. */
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
