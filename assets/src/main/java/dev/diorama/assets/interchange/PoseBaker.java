package dev.diorama.assets.interchange;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.animation.CpuDeformer;
import dev.diorama.assets.animation.Deformation;
import dev.diorama.assets.animation.JointWeights;
import dev.diorama.assets.animation.MorphTargets;
import dev.diorama.assets.animation.Skin;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.WorldTransformWalk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Pose baking: applies skins and morph weights to the vertices, for formats that hold only static
 * meshes. Copies of a mesh in one pose share their vertices. A skin or morph target that
 * contradicts itself is not applied, as in the viewport.
 */
public final class PoseBaker {
  /**
   * Where a skinned node's baked vertices go. Its own transform does not move them.
   *
   * @param local relative to the node; null if the node's transform is too flat to be undone
   */
  public record SkinTransform(Matrix4x3dc world, @Nullable Matrix4x3dc local) {}

  /** A transform that is flatter than this is not inverted. */
  private static final double MIN_VOLUME_RATIO = 1e-3;

  /**
   * Joint matrices are rounded to this many bits, so that equal poses in different places compare
   * equal.
   */
  private static final int PALETTE_BITS = 28;

  /** What decides a mesh's vertices. The weights are the node's own, if it has any. */
  private record PoseKey(Map<Integer, Matrix4x3d> palette, @Nullable Json weights) {}

  private final VisibleScene scene;
  private final Model model;
  private final Nodes nodes;
  private final Map<Integer, Skin> skins = new HashMap<>();

  /** Of the joints and the skinned nodes. */
  private final Map<Integer, Matrix4x3d> worlds = new HashMap<>();

  private final Map<Integer, List<Primitive>> posed = new HashMap<>();
  private final Map<Integer, List<Primitive>> unposed = new HashMap<>();
  private final Map<Shape, Shape> compacted = new HashMap<>();
  private final Map<Integer, SkinTransform> transforms = new HashMap<>();

  public PoseBaker(VisibleScene scene) {
    this.scene = scene;
    model = scene.model();
    nodes = model.nodes();
    BitSet morphing = new BitSet();
    scene
        .meshes()
        .keySet()
        .forEach(id -> morphing.set(id, MorphTargets.areIn(model.field(Kind.MESH, id))));
    int[] deformed =
        scene
            .nodes()
            .filter(node ->
                nodes.mesh(node) >= 0
                    && (morphing.get(nodes.mesh(node)) || nodes.rest(node).has("skin")))
            .toArray();
    // A joint counts even if it is hidden, or in no scene.
    BitSet needed = model.namedBy(Kind.SKIN);
    IntStream.of(deformed).filter(node -> nodes.rest(node).has("skin")).forEach(needed::set);
    WorldTransformWalk.walk(
        nodes,
        nodes.tops(nodes.withAncestors(needed)),
        (node, world) -> {
          if (needed.get(node)) {
            worlds.put(node, new Matrix4x3d(world));
          }
        });
    IntStream.of(deformed).boxed().collect(Collectors.groupingBy(nodes::mesh)).forEach(this::bake);
  }

  /** What a visible node draws. Nodes that draw the same get the very same list. */
  public List<Primitive> primitives(int node) {
    List<Primitive> own = posed.get(node);
    return own != null
        ? own
        : unposed.computeIfAbsent(
            nodes.mesh(node), mesh -> drawn(scene.meshes().getOrDefault(mesh, List.of())));
  }

  /** Null unless the node is skinned. */
  public @Nullable SkinTransform skinTransform(int node) {
    return transforms.get(node);
  }

  private List<Primitive> drawn(List<Primitive> mesh) {
    return mesh.stream()
        .filter(primitive -> primitive.shape().vertexCount() > 0)
        .map(primitive ->
            new Primitive(
                compacted.computeIfAbsent(primitive.shape(), Shape::compacted),
                primitive.material()))
        .toList();
  }

  private void bake(int mesh, List<Integer> users) {
    JsonCursor json = model.field(Kind.MESH, mesh);
    Map<JsonObject, Deformation> distinct = new LinkedHashMap<>();
    List<Deformation> deformations =
        unlessMalformed(
            () ->
                json.get("primitives").elements().stream()
                    .map(each ->
                        distinct.computeIfAbsent(
                            Primitive.vertexKey(each), _ -> new Deformation(each, model::accessor)))
                    .toList(),
            List.of());
    if (deformations.isEmpty()) {
      return;
    }
    int[] joints =
        distinct.values().stream()
            .flatMapToInt(each -> weightedJoints(each.influences()))
            .distinct()
            .toArray();
    List<Primitive> primitives = model.mesh(mesh);
    Map<PoseKey, List<Primitive>> poses = new HashMap<>();
    for (int node : users) {
      PoseKey key =
          new PoseKey(
              unlessMalformed(() -> palette(node, joints), Map.of()),
              nodes.rest(node).get("weights"));
      posed.put(
          node,
          poses.computeIfAbsent(
              key, _ -> deform(primitives, deformations, morphWeights(node, json), key.palette())));
    }
  }

  private float[] morphWeights(int node, JsonCursor mesh) {
    JsonCursor own = JsonCursor.of("nodes", node, nodes.rest(node));
    return unlessMalformed(() -> MorphTargets.restWeights(own, mesh), new float[0]);
  }

  /** Primitives that share a deformation share their vertices, which are deformed once. */
  private List<Primitive> deform(
      List<Primitive> mesh,
      List<Deformation> deformations,
      float[] weights,
      Map<Integer, Matrix4x3d> palette) {
    Map<Deformation, Map<String, Accessor>> vertices = new HashMap<>();
    List<Primitive> deformed = new ArrayList<>();
    for (Primitive primitive : mesh) {
      Shape shape = primitive.shape();
      Map<String, Accessor> attributes =
          vertices.computeIfAbsent(
              deformations.get(deformed.size()),
              deformation -> new CpuDeformer(deformation, weights, palette).apply(shape));
      deformed.add(
          new Primitive(
              new Shape(shape.mode(), attributes, shape.indices()), primitive.material()));
    }
    return drawn(deformed);
  }

  private static IntStream weightedJoints(JointWeights influences) {
    return IntStream.range(0, influences.joints().length)
        .filter(slot -> influences.weights()[slot] > 0)
        .map(slot -> influences.joints()[slot]);
  }

  /**
   * The joints' matrices relative to the first of them. The vertices then stay near their bind
   * positions, and keep their precision however far away the skeleton stands.
   */
  private Map<Integer, Matrix4x3d> palette(int node, int[] joints) {
    int id = nodes.link(node, "skin");
    if (id < 0 || joints.length == 0) {
      return Map.of();
    }
    Skin skin =
        skins.computeIfAbsent(id, _ -> Skin.of(model.field(Kind.SKIN, id), model::accessor));
    if (IntStream.of(joints).anyMatch(joint -> joint >= skin.joints().size())) {
      return Map.of();
    }
    Matrix4x3d space = jointMatrix(skin, joints[0]);
    if (!isInvertible(space)) {
      space.translation(space.getTranslation(new Vector3d()));
    }
    Matrix4x3d own = Objects.requireNonNull(worlds.get(node));
    transforms.put(
        node, new SkinTransform(space, isInvertible(own) ? relativeTo(own, space) : null));
    Map<Integer, Matrix4x3d> palette = new HashMap<>();
    for (int joint : joints) {
      double[] numbers = relativeTo(space, jointMatrix(skin, joint)).get(new double[12]);
      Arrays.setAll(
          numbers,
          i -> Math.scalb(Math.rint(Math.scalb(numbers[i], PALETTE_BITS)), -PALETTE_BITS) + 0);
      palette.put(joint, new Matrix4x3d().set(numbers));
    }
    return palette;
  }

  private Matrix4x3d jointMatrix(Skin skin, int joint) {
    return Objects.requireNonNull(worlds.get(skin.joints().get(joint)))
        .mul(skin.inverseBinds().get(joint), new Matrix4x3d());
  }

  private static boolean isInvertible(Matrix4x3dc matrix) {
    Vector3d scale = matrix.getScale(new Vector3d());
    return Math.abs(matrix.determinant())
        > MIN_VOLUME_RATIO * Math.pow(scale.get(scale.maxComponent()), 3);
  }

  /** Subtracts the translations first, since both may be large and nearly equal. */
  private static Matrix4x3d relativeTo(Matrix4x3dc parent, Matrix4x3dc world) {
    Matrix4x3d shifted =
        world.translateLocal(-parent.m30(), -parent.m31(), -parent.m32(), new Matrix4x3d());
    return new Matrix4x3d(parent).setTranslation(0, 0, 0).invert().mul(shifted);
  }

  /** The viewport has warned of it already. */
  private static <T> T unlessMalformed(Supplier<T> reading, T otherwise) {
    try {
      return reading.get();
    } catch (Refusal _) {
      return otherwise;
    }
  }
}
