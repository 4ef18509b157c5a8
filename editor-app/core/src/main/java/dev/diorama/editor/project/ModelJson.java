package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelCheck;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.Scene;
import dev.diorama.assets.model.Table;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A project's {@code model.json}: the scenes, and each table with null in its vacant rows. */
final class ModelJson {
  private ModelJson() {}

  static JsonObject write(Model model) {
    JsonObject json =
        JsonObject.EMPTY
            .with("scene", model.scene() < 0 ? null : Json.of(model.scene()))
            .with("scenes", Json.array(model.scenes().stream().map(ModelJson::scene)));
    for (Kind kind : Kind.TABLES) {
      Table table = model.table(kind);
      json =
          json.with(
              kind.plural(),
              Json.array(
                  IntStream.range(0, table.size()).mapToObj(id -> entry(table.entries().get(id)))));
    }
    return json;
  }

  private static Json scene(Scene scene) {
    return JsonObject.EMPTY.with("nodes", ids(scene.roots())).with("gltf", scene.rest());
  }

  private static Json entry(@Nullable Entry entry) {
    if (entry == null) {
      return Json.Literal.NULL;
    }
    JsonObject json = JsonObject.EMPTY.with("gltf", entry.json());
    return entry.bytes() == null ? json : json.with("blob", entry.bytes().hash());
  }

  /** -1 is written as null. */
  static Json ids(Ids ids) {
    return Json.array(ids.stream().mapToObj(id -> id < 0 ? Json.Literal.NULL : Json.of(id)));
  }

  static Model read(JsonCursor json, Nodes nodes, Function<String, Blob> blobs) {
    ModelEditor model = new Model(nodes, List.of(), -1, Map.of(), JsonObject.EMPTY).edit();
    model.setDefaultScene(json.get("scene").natural(-1));
    for (JsonCursor scene : json.get("scenes").elements()) {
      Ids roots =
          Ids.of(scene.get("nodes").elements().stream().mapToInt(root -> root(root, nodes)));
      model.scenes().add(new Scene(roots, scene.get("gltf").object()));
    }
    for (Kind kind : Kind.TABLES) {
      for (JsonCursor entry : json.get(kind.plural()).elements()) {
        JsonCursor blob = entry.get("blob");
        Blob bytes =
            blob.exists() || (kind == Kind.VIEW && entry.exists())
                ? blobs.apply(blob.text())
                : null;
        model.add(kind, entry.exists() ? new Entry(entry.get("gltf").object(), bytes) : null);
      }
    }
    Model result = model.build();
    ModelCheck.references(result);
    ModelCheck.content(result);
    return result;
  }

  static int root(JsonCursor id, Nodes nodes) {
    int node = id.index(nodes.size(), "nodes");
    if (nodes.parent(node) >= 0) {
      throw id.refusal("which has a parent");
    }
    return node;
  }
}
