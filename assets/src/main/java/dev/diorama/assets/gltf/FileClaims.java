package dev.diorama.assets.gltf;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.ComponentType;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Scene;
import dev.diorama.assets.model.WorldTransformWalk;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The extensions that make a claim about a whole file or scene. Each is written only while its
 * claim holds, since a reader trusts it.
 */
final class FileClaims {
  static final String SINGLE_ROOT = "GODOT_single_root";
  static final String GEOMETRY_METADATA = "FB_geometry_metadata";

  /** How far claimed bounds may miss, as a share of their diagonal. */
  private static final double TOLERANCE = 1e-3;

  private FileClaims() {}

  /** For an extension that no object has, whether the model may declare it. */
  static boolean holds(String extension, Model model) {
    return switch (extension) {
      case SINGLE_ROOT -> hasSingleRoot(model);
      case Extensions.QUANTIZATION -> isQuantized(model);
      default -> !Extensions.isSupported(extension);
    };
  }

  /** Godot then reads node 0 and nothing else. */
  private static boolean hasSingleRoot(Model model) {
    return model.scene() == 0
        && model.scenes().size() == 1
        && model.roots().equals(Ids.of(0))
        && !model.nodes().hasTransform(0);
  }

  private static boolean isQuantized(Model model) {
    return model
        .table(Kind.MESH)
        .ids()
        .mapToObj(model::primitives)
        .flatMap(List::stream)
        .flatMap(primitive ->
            Stream.concat(
                Stream.of(primitive.get("attributes")),
                primitive.get("targets").elements().stream()))
        .anyMatch(attributes ->
            attributes.object().keys().stream()
                .anyMatch(name -> isQuantized(model, name, attributes.get(name))));
  }

  private static boolean isQuantized(Model model, String attribute, JsonCursor accessor) {
    return (Set.of("POSITION", "NORMAL", "TANGENT").contains(attribute)
            || attribute.startsWith("TEXCOORD_"))
        && ComponentType.of(model.field(Kind.ACCESSOR, accessor.natural()).get("componentType"))
            != ComponentType.FLOAT;
  }

  /** Removes from each scene the vertex count and bounds that are no longer its own. */
  static void removeStaleMetadata(ModelEditor editor) {
    Model model = editor.build();
    editor
        .scenes()
        .replaceAll(scene ->
            scene.rest().object("extensions").has(GEOMETRY_METADATA)
                    && !matchesMetadata(model, scene)
                ? new Scene(scene.roots(), Extensions.without(scene.rest(), GEOMETRY_METADATA))
                : scene);
  }

  /** It goes by the accessors' JSON, since their data may be compressed. */
  private static boolean matchesMetadata(Model model, Scene scene) {
    Map<Integer, Integer> distinct = new HashMap<>();
    long[] drawn = {0};
    Bounds[] bounds = {Bounds.EMPTY};
    try {
      WorldTransformWalk.walk(
          model.nodes(),
          scene.roots(),
          (node, world) -> {
            for (JsonCursor primitive : model.primitives(model.nodes().mesh(node))) {
              int id = primitive.get("attributes").get(Shape.POSITION).natural(-1);
              JsonCursor positions = model.field(Kind.ACCESSOR, id);
              drawn[0] += distinct.computeIfAbsent(id, _ -> positions.get("count").natural(0));
              bounds[0] = id < 0 ? bounds[0] : bounds[0].union(box(positions).transformed(world));
            }
          });
      JsonCursor claim = JsonCursor.of("", scene.rest()).extension(GEOMETRY_METADATA);
      double vertices = claim.get("vertexCount").precise((double) drawn[0]);
      Bounds claimed =
          claim.get("sceneBounds").exists() ? box(claim.get("sceneBounds")) : bounds[0];
      double miss =
          Math.max(
              claimed.min().distance(bounds[0].min()), claimed.max().distance(bounds[0].max()));
      // Exporters differ on whether a mesh that is drawn twice counts twice.
      return (vertices == drawn[0]
              || vertices == distinct.values().stream().mapToLong(count -> count).sum())
          && miss <= TOLERANCE * claimed.min().distance(claimed.max());
    } catch (Refusal _) {
      return false;
    }
  }

  private static Bounds box(JsonCursor owner) {
    return Bounds.between(owner.get("min").vector(), owner.get("max").vector());
  }
}
