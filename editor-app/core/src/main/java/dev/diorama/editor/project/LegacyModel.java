package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelCheck;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.Scene;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.value.Naming;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The {@code model.json} of formats 1 and 2: the scenes, and each table with null in its vacant
 * rows.
 */
final class LegacyModel {
  private LegacyModel() {}

  static Model read(JsonCursor json, Nodes nodes, Function<String, Blob> blobs, Damage damage) {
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
        Blob bytes = null;
        try {
          bytes = blob.exists() ? blobs.apply(blob.text()) : null;
        } catch (Naming.MissingBlob e) {
          damage.note(
              Document.blank().components(EntityType.of(kind)).getLast(), model.size(kind), e);
        }
        model.add(kind, entry.exists() ? new Entry(entry.get("gltf").object(), bytes) : null);
      }
    }
    Model result = model.build();
    ModelCheck.references(result);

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
