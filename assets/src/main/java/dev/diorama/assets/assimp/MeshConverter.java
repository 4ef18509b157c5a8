package dev.diorama.assets.assimp;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.ModelEditor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.lwjgl.assimp.AIAnimMesh;
import org.lwjgl.assimp.AIMaterial;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AIScene;

/** Gives nodes their meshes, skins and materials. Nodes that are instances of one mesh share it. */
final class MeshConverter {
  /** The parts are Assimp's meshes, one for each material. */
  private record MeshKey(Ids parts, Matrix4x3dc toModel) {}

  private record ConvertedMesh(int id, SkinConverter skin) {}

  private final List<AIMesh> parts;
  private final List<AIMaterial> materials;
  private final ImportRequest request;
  private final ConvertedTree tree;
  private final ModelEditor model;
  private final Map<MeshKey, ConvertedMesh> meshes = new HashMap<>();
  private final Map<Integer, Integer> materialIds = new HashMap<>();
  private double extent;

  MeshConverter(AIScene scene, ImportRequest request, ConvertedTree tree, ModelEditor model) {
    parts = AssimpValues.list(scene.mMeshes(), AIMesh::create);
    materials = AssimpValues.list(scene.mMaterials(), AIMaterial::create);
    this.request = request;
    this.tree = tree;
    this.model = model;
  }

  /** The longest side of any part so far. */
  double extent() {
    return extent;
  }

  /** Returns the node's other members, with its skin among them if it has one. */
  JsonObject attach(int node, JsonObject members) {
    SourceNode source = tree.nodes().get(node);
    if (source.meshes().isEmpty()) {
      return members;
    }
    ConvertedMesh mesh =
        meshes.computeIfAbsent(
            new MeshKey(source.meshes(), new Matrix4x3d(tree.basis(node)).mul(source.geometric())),
            this::convert);
    model.nodes().setMesh(node, mesh.id());
    return mesh.id() < 0 || mesh.skin().isEmpty()
        ? members
        : members.with("skin", mesh.skin().addTo(model, node));
  }

  private ConvertedMesh convert(MeshKey key) {
    List<AIMesh> own =
        key.parts().stream().mapToObj(parts::get).filter(part -> part.mNumVertices() > 0).toList();
    SkinConverter skin = new SkinConverter(own, tree, key.toModel());
    List<AIAnimMesh> targets =
        own.stream()
            .map(part -> AssimpValues.list(part.mAnimMeshes(), AIAnimMesh::create))
            .max(Comparator.comparingInt(List::size))
            .orElse(List.of());
    List<JsonObject> primitives = new ArrayList<>();
    for (AIMesh part : own) {
      PrimitiveConverter converter =
          new PrimitiveConverter(part, request.format(), skin, targets.size());
      for (JsonObject primitive : converter.addTo(model, key.toModel())) {
        primitives.add(primitive.with("material", material(part)));
      }
      extent = Math.max(extent, converter.extent());
    }
    if (primitives.isEmpty()) {
      return new ConvertedMesh(-1, skin);
    }
    String name =
        request.format().isScene() ? AssimpValues.text(own.getFirst().mName()) : request.name();
    return new ConvertedMesh(
        model.add(
            Kind.MESH,
            withTargets(
                JsonObject.EMPTY
                    .with("name", name)
                    .with("primitives", Json.array(primitives.stream())),
                targets)),
        skin);
  }

  /** For FBX, Assimp gives every target a weight of one, and a name such as {@code smile.smile}. */
  private JsonObject withTargets(JsonObject mesh, List<AIAnimMesh> targets) {
    if (targets.isEmpty()) {
      return mesh;
    }
    boolean isFbx = request.format() == SourceFormat.FBX;
    Stream<Json> weights =
        targets.stream().map(target -> Json.of(isFbx ? 0 : AssimpValues.finite(target.mWeight())));
    Stream<Json> names =
        targets.stream()
            .map(target -> AssimpValues.text(target.mName()).replaceFirst("^(.+)\\.\\1$", "$1"))
            .map(Json::of);
    return mesh.with("weights", Json.array(weights))
        .withAt("extras/targetNames", Json.array(names));
  }

  private int material(AIMesh part) {
    return materialIds.computeIfAbsent(
        part.mMaterialIndex(),
        index ->
            model.add(
                Kind.MATERIAL,
                new MaterialConverter(materials.get(index), request)
                    .convert(part.mColors(0) != null)
                    .json()));
  }
}
