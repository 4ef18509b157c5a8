package dev.diorama.editor;

import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.GltfReader;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.Scene;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;

/** Says what an export holds in a way that does not depend on the order of its entries. */
public final class Exported {
  private final Model model;
  private final Map<Integer, String> paths = new HashMap<>();

  private Exported(Model model) {
    this.model = model;
  }

  /**
   * A line for each node of each scene and for each animation, with every reference replaced by
   * what it refers to.
   */
  public static List<String> tree(Path file) {
    return new Exported(GltfReader.read(file, ReadAccess.STRICT, Progress.NONE).model()).lines();
  }

  private List<String> lines() {
    Nodes nodes = model.nodes();
    List<Integer> order = new ArrayList<>();
    for (Scene scene : model.scenes()) {
      nodes.descend(
          scene.roots(),
          node -> {
            paths.putIfAbsent(node, order.size() + " " + nodes.name(node));
            return order.add(node);
          });
    }
    Stream<String> tree =
        order.stream()
            .map(node ->
                "%s under %s: %s %s %s"
                    .formatted(
                        paths.get(node),
                        paths.get(nodes.parent(node)),
                        Arrays.toString(nodes.local(node, new Matrix4x3d()).get(new float[12])),
                        entry(Kind.MESH, nodes.mesh(node)),
                        resolved(Kind.NODE, nodes.rest(node))));
    return Stream.concat(
            tree,
            model.table(Kind.ANIMATION).ids().mapToObj(id -> entry(Kind.ANIMATION, id)).sorted())
        .toList();
  }

  private String entry(Kind kind, int id) {
    if (kind == Kind.NODE || id < 0) {
      return paths.getOrDefault(id, "none");
    }
    Entry entry = model.table(kind).get(id);
    return kind == Kind.ACCESSOR
        ? Integer.toString(Arrays.hashCode(model.accessor(id).floats()))
        : resolved(kind, entry.json()) + (entry.bytes() == null ? "" : entry.bytes().hash());
  }

  private String resolved(Kind kind, JsonObject json) {
    JsonObject whole =
        References.rewrite(
            kind,
            JsonCursor.of("", json),
            (target, id) -> Json.of(entry(target, id.natural()).replace("\"", "")));
    return kind == Kind.ANIMATION
        ? whole.get("channels") instanceof Json.Array(List<Json> channels)
            ? channels.stream()
                .map(each -> ((JsonObject) each).without("sampler").toString())
                .sorted()
                .toList()
                .toString()
            : ""
        : sorted(
                kind == Kind.MATERIAL
                    ? whole.with("name", whole.text("name").replaceFirst("(_\\d+)+$", ""))
                    : whole)
            .toString();
  }

  /** The order of an object's members says nothing. */
  private static Json sorted(Json json) {
    return json instanceof JsonObject object
        ? JsonObject.of(
            object.keys().stream().sorted().toList(),
            object.keys().stream().sorted().map(key -> sorted(object.get(key))).toList())
        : json;
  }
}
