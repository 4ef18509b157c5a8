package dev.diorama.assets.assimp;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Lens;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.NodesEditor;
import dev.diorama.assets.model.Scene;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.lwjgl.assimp.AIAnimation;
import org.lwjgl.assimp.AICamera;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.AIVector3D;

/** Turns Assimp's scene into a model. */
final class SceneConverter {
  /** An STL that is longer than so many metres was most likely meant in millimetres. */
  private static final double LARGE_STL = 20;

  private final AIScene scene;
  private final ImportRequest request;
  private final ModelEditor model = Model.EMPTY.edit();
  private final ConvertedTree tree;
  private final List<String> warnings = new ArrayList<>();

  SceneConverter(AIScene scene, ImportRequest request) {
    this.scene = scene;
    this.request = request;
    tree = new ConvertedTree(scene, request);
  }

  Model convert() {
    Map<Integer, JsonObject> cameras = cameras();
    MeshConverter meshes = new MeshConverter(scene, request, tree, model);
    NodesEditor nodes = model.nodes();
    Map<Integer, IntList> children = new HashMap<>();
    for (SourceNode source : tree.nodes()) {
      int node = nodes.add();
      nodes.setName(node, name(source));
      setTransform(node, tree.local(node, SourceNode.ChainLink::rest));
      nodes.setRest(node, meshes.attach(node, cameras.getOrDefault(node, JsonObject.EMPTY)));
      children.computeIfAbsent(source.parent(), _ -> new IntList()).add(node);
    }
    if (nodes.size() == 0 || (model.size(Kind.MESH) == 0 && !request.format().isScene())) {
      throw new Refusal(
          "it holds no geometry, or is no %s file.".formatted(request.format().title()));
    }
    Ids roots = Objects.requireNonNull(children.remove(-1)).toIds();
    children.forEach((parent, list) -> nodes.setChildren(parent, list.toIds()));
    model.scenes().add(new Scene(hasSkinAcrossRoots() ? Ids.of(group(roots)) : roots));
    model.setDefaultScene(0);
    new ClipConverter(tree, model)
        .convert(AssimpValues.list(scene.mAnimations(), AIAnimation::create));
    warn(meshes.extent());
    return model.build();
  }

  /** glTF wants a skin's joints under one root. */
  private boolean hasSkinAcrossRoots() {
    int[] roots = new int[tree.nodes().size()];
    Arrays.setAll(
        roots,
        node ->
            tree.nodes().get(node).parent() < 0 ? node : roots[tree.nodes().get(node).parent()]);
    Model built = model.build();
    return built
        .table(Kind.SKIN)
        .ids()
        .anyMatch(skin ->
            built.field(Kind.SKIN, skin).get("joints").elements().stream()
                    .mapToInt(joint -> roots[joint.natural()])
                    .distinct()
                    .count()
                > 1);
  }

  private int group(Ids members) {
    int group = model.nodes().add();
    model.nodes().setName(group, request.name());
    model.nodes().setChildren(group, members);
    return group;
  }

  boolean hasAmbiguousLinks() {
    return !tree.ambiguous().isEmpty();
  }

  List<String> warnings() {
    return warnings;
  }

  /** An STL's or a PLY's node has the name of whatever wrote it, or none. */
  private String name(SourceNode node) {
    boolean isNamed =
        switch (request.format()) {
          case FBX, COLLADA -> !node.name().startsWith("$ColladaAutoName$");
          case OBJ -> !node.name().matches("defaultobject|default|model\\.obj|");
          case PLY, STL -> false;
        };
    return isNamed ? node.name() : request.name();
  }

  /** The file's floats leave noise, such as a scale of 0.99999994, that users would see. */
  private void setTransform(int node, Matrix4x3d local) {
    double[] numbers = local.get(new double[12]);
    Arrays.setAll(
        numbers,
        i ->
            i < 9 && Math.abs(numbers[i] - Math.rint(numbers[i])) < 4e-7
                ? Math.rint(numbers[i]) + 0
                : Decimals.widened(AssimpValues.finite(numbers[i])));
    // glTF has no shear, which rounding alone must not seem to be.
    model.nodes().setLocal(node, new Matrix4x3d().set(numbers), 1e-4);
  }

  /** By node, the members that give it its camera. */
  private Map<Integer, JsonObject> cameras() {
    Map<Integer, JsonObject> members = new HashMap<>();
    for (AICamera camera : AssimpValues.list(scene.mCameras(), AICamera::create)) {
      int node = tree.find(AssimpValues.text(camera.mName()));
      // Assimp gives half of an FBX camera's angle, and all of a Collada one's.
      double across =
          Math.tan(camera.mHorizontalFOV() / (request.format() == SourceFormat.FBX ? 1 : 2));
      float angle =
          AssimpValues.finite(
              2 * Math.atan(across / (camera.mAspect() > 0 ? camera.mAspect() : 1)));
      float near =
          AssimpValues.finite(camera.mClipPlaneNear() * tree.basis(-1).getScale(new Vector3d()).x);
      if (node >= 0 && angle > 0 && near > 0) {
        tree.aim(node, vector(camera.mLookAt()), vector(camera.mUp()));
        JsonObject json =
            new Lens.Perspective(angle, near, Float.POSITIVE_INFINITY)
                .json()
                .with("name", tree.nodes().get(node).name());
        members.put(node, JsonObject.EMPTY.with("camera", model.add(Kind.CAMERA, json)));
      }
    }
    return members;
  }

  private static Vector3d vector(AIVector3D vector) {
    return new Vector3d(vector.x(), vector.y(), vector.z());
  }

  private void warn(double extent) {
    if (scene.mNumLights() > 0) {
      warnings.add(
          "its lights are left out, since %s gives them no unit."
              .formatted(request.format().title()));
    }
    if (hasAmbiguousLinks()) {
      warnings.add(
          "several nodes are called \"%s\", so a bone, a clip or a camera may have found the wrong one. Give them different names."
              .formatted(tree.ambiguous().iterator().next().replaceAll("\\p{C}", " ")));
    }
    if (request.format() == SourceFormat.STL
        && request.metres() == 1
        && !request.fromBlender()
        && extent > LARGE_STL) {
      warnings.add(
          "STL has no unit, and in metres this is %,.0f long. If it is in millimetres, scale it by 0.001."
              .formatted(extent));
    }
  }
}
