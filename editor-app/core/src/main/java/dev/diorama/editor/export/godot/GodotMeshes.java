package dev.diorama.editor.export.godot;

import dev.diorama.assets.Progress;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonPath;
import dev.diorama.assets.material.UvTransform;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.mesh.PrimitiveMode;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.ShapeWriter;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes each primitive one that Godot reads correctly. Godot ignores default morph weights, so they
 * are applied to the vertices, and {@link GodotAnimations} takes them off the animated weights.
 */
final class GodotMeshes {
  private static final JsonPath PRIMITIVES = new JsonPath("primitives/*");
  private static final String[] SHAPE_MEMBERS = {
    "attributes", "indices", "mode", "targets", MaterialAssignment.BACK_FACES
  };

  private record Morphed(int mesh, List<Float> weights) {}

  /** All that a converted shape depends on. The meshes of a model's looks share their shapes. */
  private record Conversion(
      JsonObject shape, List<Float> weights, int tangentUvSet, int uvSet, UvTransform transform) {}

  private final Model model;
  private final ModelEditor result;
  private final GodotMaterials materials;
  private final Omissions omissions;
  private final Map<Conversion, JsonObject> shapes = new HashMap<>();

  private GodotMeshes(
      Model model, ModelEditor result, GodotMaterials materials, Omissions omissions) {
    this.model = model;
    this.result = result;
    this.materials = materials;
    this.omissions = omissions;
  }

  static void convert(
      Model model,
      ModelEditor result,
      GodotMaterials materials,
      Omissions omissions,
      Progress progress) {
    GodotMeshes meshes = new GodotMeshes(model, result, materials, omissions);
    BitSet empty = new BitSet();
    for (int mesh : model.table(Kind.MESH).ids().toArray()) {
      progress.reached(mesh / (double) model.size(Kind.MESH));
      empty.set(mesh, model.mesh(mesh).stream().allMatch(primitive -> isEmpty(primitive.shape())));
      result.set(
          Kind.MESH,
          mesh,
          new Entry(
              empty.get(mesh)
                  ? meshes.placeholder()
                  : meshes.convert(
                      new Morphed(mesh, defaultWeights(model, mesh, JsonObject.EMPTY)))));
    }
    Nodes nodes = model.nodes();
    Map<Morphed, Integer> copies = new HashMap<>();
    for (int node = 0; node < nodes.size(); node++) {
      int mesh = nodes.mesh(node);
      JsonObject rest = nodes.rest(node);
      if (mesh >= 0 && empty.get(mesh)) {
        result.nodes().setMesh(node, -1);
        result.nodes().setRest(node, rest.without("skin", "weights"));
      } else if (mesh >= 0 && rest.has("weights")) {
        result
            .nodes()
            .setMesh(
                node,
                copies.computeIfAbsent(
                    new Morphed(mesh, defaultWeights(model, mesh, rest)),
                    own -> result.add(Kind.MESH, meshes.convert(own))));
        result.nodes().setRest(node, rest.without("weights"));
      }
    }
  }

  /** A node's morph weights at rest; none if all are zero. */
  static List<Float> defaultWeights(Model model, int mesh, JsonObject node) {
    JsonCursor list =
        node.has("weights")
            ? JsonCursor.of("", node).get("weights")
            : model.field(Kind.MESH, mesh).get("weights");
    List<Float> weights = list.elements().stream().map(JsonCursor::number).toList();
    return weights.stream().allMatch(weight -> weight == 0) ? List.of() : weights;
  }

  /** Godot refuses a file with a primitive that draws nothing. */
  private static boolean isEmpty(Shape shape) {
    return shape.vertexCount() == 0
        || shape
                .mode()
                .count(shape.indices() == null ? shape.vertexCount() : shape.indices().count())
            == 0;
  }

  /** For a mesh that no node has any more, in a file whose entries must keep their indices. */
  private JsonObject placeholder() {
    Shape point =
        new Shape(
            PrimitiveMode.POINTS,
            Map.of(Shape.POSITION, AccessorFactory.floats(ElementType.VEC3, new float[3])),
            null);
    return JsonObject.EMPTY.with(
        "primitives", Json.array(Stream.of(new ShapeWriter(result).primitive(point))));
  }

  private JsonObject convert(Morphed morphed) {
    return PRIMITIVES
        .rewrite(model.field(Kind.MESH, morphed.mesh()), primitive -> convert(primitive, morphed))
        .without("weights");
  }

  private @Nullable Json convert(JsonCursor primitive, Morphed morphed) {
    MeshVertices vertices = new MeshVertices(primitive, model);
    if (isEmpty(vertices.shape())) {
      return null;
    }
    GodotMaterials.Converted material = materials.get(primitive.get("material").natural());
    MaterialMaps maps = material.maps();
    JsonObject shape = JsonObject.EMPTY;
    for (String member : SHAPE_MEMBERS) {
      shape = shape.with(member, primitive.object().get(member));
    }
    Conversion conversion =
        new Conversion(
            shape,
            morphed.weights(),
            material.tangentUvSet(),
            maps == null ? 0 : maps.uvSet(),
            maps == null ? UvTransform.IDENTITY : maps.meshTransform());
    return shapes
        .computeIfAbsent(conversion, _ -> convert(vertices, conversion, morphed.mesh()))
        .filledFrom(primitive.object().without(SHAPE_MEMBERS));
  }

  private JsonObject convert(MeshVertices vertices, Conversion conversion, int mesh) {
    vertices.dequantize();
    vertices.morph(conversion.weights());
    vertices.makeList();
    vertices.addFlatNormals();
    if (conversion.tangentUvSet() >= 0) {
      vertices.addTangents(conversion.tangentUvSet());
    }
    if (conversion.shape().has(MaterialAssignment.BACK_FACES)) {
      vertices.turnInsideOut();
    }
    vertices.moveUvs(conversion.uvSet(), conversion.transform());
    vertices.addUvsIfMorphed();
    if (vertices.limitJoints()) {
      omissions.add(
          "Godot moves a vertex by eight joints at most, so the lightest are left out",
          model,
          Kind.MESH,
          mesh);
    }
    return vertices.write(new ShapeWriter(result));
  }
}
