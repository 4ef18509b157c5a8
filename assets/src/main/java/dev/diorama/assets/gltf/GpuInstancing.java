package dev.diorama.assets.gltf;

import dev.diorama.assets.column.DoubleColumn;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.light.BakeExtension;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.ComponentType;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.mesh.Regions;
import dev.diorama.assets.mesh.SpatialPartition;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.ShapeWriter;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector2i;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * GPU instancing, by {@code EXT_mesh_gpu_instancing}: the {@linkplain BatchableNodes batchable}
 * nodes that share a mesh and an anchor become one instanced node, or one for each cell of space.
 */
public final class GpuInstancing {
  public static final String NAME = "EXT_mesh_gpu_instancing";

  /** Gives instances their rows in a {@link PropertyTable}. */
  static final String FEATURES = "EXT_instance_features";

  static final String FEATURE_ID = "_FEATURE_ID_0";

  /** Culling fewer triangles than this saves less than another draw call costs. */
  private static final int CELL_TRIANGLES = 1 << 15;

  private static final int CELL_INSTANCES = 8;

  /** Cells grow with the scene, so that cutting adds no more lists than this. */
  private static final int MAX_CELLS = 512;

  /** Instances' translations are floats, so those of one list lie in one {@link Regions region}. */
  private record InstancingKey(int anchor, int mesh, Vector3dc region) {}

  /**
   * The nodes that become one, with their transforms by the names of the extension's attributes.
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Batch(InstancingKey key, int[] members, Map<String, Accessor> transforms) {}

  private final Model model;
  private final BatchableNodes batchable;
  private final Map<Integer, Integer> features;
  private final int noFeature;
  private final BitSet listed = new BitSet();
  private final Map<InstancingKey, IntList> batches = new LinkedHashMap<>();

  /** Finds the lists. Only the nodes in {@code instanceable} can be in one. */
  public GpuInstancing(Model model, BitSet instanceable) {
    this(model, instanceable, Map.of());
  }

  /**
   * The same, where some nodes have a row in the model's first property table. Those are listed
   * even if alone.
   */
  public GpuInstancing(Model model, BitSet instanceable, Map<Integer, Integer> features) {
    this.model = model;
    this.features = features;
    noFeature = features.values().stream().reduce(-1, Math::max) + 1;
    batchable = new BatchableNodes(model, instanceable);
    findBatches();
    batches.values().removeIf(list -> list.size() < 2 && !features.containsKey(list.get(0)));
    for (IntList list : batches.values()) {
      for (int i = 0; i < list.size(); i++) {
        listed.set(list.get(i));
      }
    }
  }

  private void findBatches() {
    // A node mostly joins the list that the last one with its mesh did, which needs no lookup.
    @Nullable InstancingKey[] lastKeys = new InstancingKey[model.size(Kind.MESH)];
    IntList[] lastLists = new IntList[lastKeys.length];
    batchable
        .loose()
        .forEach(node -> {
          int mesh = model.nodes().mesh(node);
          int anchor = batchable.above(node);
          Vector3dc region = batchable.region(node);
          InstancingKey last = lastKeys[mesh];
          if (last == null || last.anchor() != anchor || !last.region().equals(region)) {
            InstancingKey key = new InstancingKey(anchor, mesh, region);
            lastKeys[mesh] = key;
            lastLists[mesh] = batches.computeIfAbsent(key, _ -> new IntList());
          }
          lastLists[mesh].add(node);
        });
  }

  /** The model with every batchable node instanced. Apply it last: it renumbers them. */
  public static Model batch(Model model) {
    return batch(model, all(model));
  }

  public static Model batch(Model model, BitSet instanceable) {
    return new GpuInstancing(model, instanceable).rebuild(false);
  }

  /** What {@link #batch} leaves out. */
  public static List<String> losses(Model model) {
    return losses(model, all(model));
  }

  public static List<String> losses(Model model, BitSet instanceable) {
    return losses(new GpuInstancing(model, instanceable).listed.cardinality());
  }

  /** What is lost when so many nodes are drawn in another way. */
  public static List<String> losses(int count) {
    return count == 0
        ? List.of()
        : List.of("the names and groups of %,d instances".formatted(count));
  }

  private static BitSet all(Model model) {
    BitSet all = new BitSet();
    all.set(0, model.nodes().size());
    return all;
  }

  /** The nodes that go into lists. */
  public IntStream listed() {
    return listed.stream();
  }

  /** The meshes that the lists draw. */
  public IntStream meshes() {
    return batches.keySet().stream().mapToInt(InstancingKey::mesh).distinct();
  }

  /** As {@link #batch}, but with each list cut into cells, which a viewer can cull. */
  public Model byCell() {
    return rebuild(true);
  }

  private Model rebuild(boolean byCell) {
    if (batches.isEmpty()) {
      return model;
    }
    BatchedModel out = batchable.regroup(listed);
    long total = byCell ? batches.keySet().stream().mapToLong(this::triangles).sum() : 0;
    long perCell = Math.max(CELL_TRIANGLES, total / MAX_CELLS);
    batches.entrySet().parallelStream()
        .map(batch ->
            (byCell
                    ? cells(batch.getKey(), batch.getValue(), perCell)
                    : List.of(batch.getValue().toArray()))
                .stream().map(members -> batch(batch.getKey(), members)).toList())
        .toList()
        .forEach(cells -> cells.forEach(batch -> addBatch(batch, out)));
    // A reader that ignored the lists would show one instance of each.
    out.model().setRoot(Extensions.require(out.model().root(), NAME));
    return out.build();
  }

  private long triangles(InstancingKey key) {
    return batches.getOrDefault(key, new IntList()).size()
        * model.mesh(key.mesh()).stream().mapToLong(part -> part.shape().triangleCount()).sum();
  }

  private List<int[]> cells(InstancingKey key, IntList list, long perCell) {
    int count = (int) Math.min(Math.ceilDiv(triangles(key), perCell), list.size() / CELL_INSTANCES);
    Vector3d place = new Vector3d();
    List<int[]> cells =
        SpatialPartition.cut(
            list.size(), i -> batchable.relative().translation(list.get(i), place), count);
    cells.forEach(cell -> Arrays.setAll(cell, i -> list.get(cell[i])));
    return cells;
  }

  private Batch batch(InstancingKey key, int[] members) {
    Nodes relative = batchable.relative();
    Vector3dc origin = key.region();
    Map<String, Accessor> transforms = new LinkedHashMap<>();
    transforms.put(
        "TRANSLATION",
        gathered(relative.translations(), members, origin.x(), origin.y(), origin.z()));
    if (!IntStream.of(members).allMatch(relative.rotations()::isDefault)) {
      transforms.put("ROTATION", gathered(relative.rotations(), members, 0, 0, 0, 0));
    }
    if (!IntStream.of(members).allMatch(relative.scales()::isDefault)) {
      transforms.put("SCALE", gathered(relative.scales(), members, 0, 0, 0));
    }
    return new Batch(key, members, transforms);
  }

  private void addBatch(Batch batch, BatchedModel batchedModel) {
    ModelEditor out = batchedModel.model();
    InstancingKey key = batch.key();
    int[] members = batch.members();
    JsonObject attributes = JsonObject.EMPTY;
    for (Map.Entry<String, Accessor> transform : batch.transforms().entrySet()) {
      attributes = attributes.with(transform.getKey(), add(transform.getValue(), out));
    }
    if (BakeExtension.placeOf(model.nodes().rest(members[0])) != null) {
      int[] places =
          IntStream.of(members)
              .mapToObj(member ->
                  Objects.requireNonNullElse(
                      BakeExtension.placeOf(model.nodes().rest(member)), new Vector2i()))
              .flatMapToInt(place -> IntStream.of(place.x, place.y))
              .toArray();
      Accessor accessor =
          AccessorFactory.attribute(ComponentType.UNSIGNED_SHORT, ElementType.VEC2, false, places);
      attributes = attributes.with(BakeExtension.PLACE, add(accessor, out));
    }
    JsonObject rest = JsonObject.EMPTY;
    if (!features.isEmpty() && IntStream.of(members).anyMatch(features::containsKey)) {
      float[] ids = new float[members.length];
      IntStream.range(0, ids.length)
          .forEach(i -> ids[i] = features.getOrDefault(members[i], noFeature));
      attributes =
          attributes.with(
              FEATURE_ID,
              new ShapeWriter(out).data(AccessorFactory.floats(ElementType.SCALAR, ids)));
      long count =
          IntStream.of(members).mapToObj(features::get).filter(Objects::nonNull).distinct().count();
      rest =
          rest.withAt(
              "extensions/" + FEATURES + "/featureIds",
              Json.array(
                  Stream.of(
                      JsonObject.EMPTY
                          .with("featureCount", count)
                          .with("nullFeatureId", noFeature)
                          .with("attribute", 0)
                          .with("propertyTable", 0))));
    }
    int node =
        batchedModel.add(key.anchor(), key.mesh(), model.table(Kind.MESH).get(key.mesh()).name());
    out.nodes().setTranslation(node, key.region());
    JsonObject extension = JsonObject.EMPTY.with("attributes", attributes);
    out.nodes().setRest(node, rest.update("extensions", all -> all.with(NAME, extension)));
  }

  /** The attributes of a node's list, by name; none if it has no list. */
  public static JsonCursor attributes(Nodes nodes, int node) {
    return JsonCursor.of("nodes", node, nodes.rest(node)).extension(NAME).get("attributes");
  }

  /** How many instances a node draws through the extension. */
  public static int count(Model model, int node) {
    if (model.nodes().rest(node).isEmpty()) {
      return 0;
    }
    JsonObject attributes =
        model.nodes().rest(node).object("extensions").object(NAME).object("attributes");
    return attributes.isEmpty()
        ? 0
        : model
            .field(Kind.ACCESSOR, JsonCursor.of("", attributes.value(0)).natural())
            .get("count")
            .natural();
  }

  private static Accessor gathered(DoubleColumn column, int[] members, double... origin) {
    float[] numbers = new float[members.length * origin.length];
    for (int i = 0; i < members.length; i++) {
      double[] chunk = column.chunk(members[i]);
      int offset = column.offset(members[i]);
      for (int part = 0; part < origin.length; part++) {
        numbers[i * origin.length + part] = (float) (chunk[offset + part] - origin[part]);
      }
    }
    return AccessorFactory.floats(
        origin.length == 3 ? ElementType.VEC3 : ElementType.VEC4, numbers);
  }

  private static int add(Accessor accessor, ModelEditor out) {
    return out.add(
        Kind.ACCESSOR,
        ShapeWriter.accessor(
            accessor,
            out.add(
                Kind.VIEW, JsonObject.EMPTY, Objects.requireNonNull(accessor.dense()).bytes())));
  }
}
