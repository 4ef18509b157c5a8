package dev.diorama.assets.web;

import dev.diorama.assets.gltf.BatchableNodes;
import dev.diorama.assets.gltf.BatchedModel;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.light.BakeExtension;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.Regions;
import dev.diorama.assets.mesh.SpatialPartition;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import dev.diorama.assets.model.ShapeWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Vector2i;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Static batching: joins the nodes that show pictures of one atlas into one mesh, since stock glTF
 * cannot give GPU instances their own UVs. Each named node stays as an empty one. The parts that
 * many have in common, such as their frames, move to new nodes, which then share a mesh and can be
 * instanced.
 */
final class StaticBatcher {
  /**
   * The copies of a part are merged if they have no more vertices than this, to save a draw call.
   */
  private static final int CALL_VERTICES = 4096;

  /** About the most for a merged mesh: it can then be culled, and has short indices. */
  private static final int MESH_VERTICES = 60_000;

  private record BatchMember(int node, int slot, BatchablePrimitive primitive) {}

  /** Vertices are floats, so those of one batch lie in one {@link Regions region}. */
  private record AnchoredBatch(
      int anchor, Vector3dc region, BatchablePrimitive.BatchKey batchKey) {}

  private final InstanceFeatures features;
  private final Model source;
  private final BatchableNodes anchors;
  private final Map<AnchoredBatch, List<BatchMember>> batches = new LinkedHashMap<>();

  private final BitSet instanceable = new BitSet();
  private final BatchedModel out;
  private final Model model;

  /** Only nodes in {@code allowed} that show one of these materials, which are atlased, change. */
  StaticBatcher(Model whole, BitSet materials, BitSet allowed) {
    features = InstanceFeatures.ofPictures(whole, allowed, materials);
    source = features.model();
    anchors = new BatchableNodes(source, allowed);
    findBatches(materials);
    Map<Integer, BitSet> mergedSlots = new TreeMap<>();
    batches.values().stream()
        .flatMap(List::stream)
        .forEach(it -> mergedSlots.computeIfAbsent(it.node(), _ -> new BitSet()).set(it.slot()));
    BitSet nameless = new BitSet();
    mergedSlots
        .keySet()
        .forEach(node ->
            nameless.set(
                node, source.nodes().name(node).isEmpty() && features.propertiesOf(node) == null));

    out = anchors.regroup(nameless);
    NodesEditor nodes = out.model().nodes();
    Map<JsonObject, Integer> remainders = new HashMap<>();
    mergedSlots.forEach((node, slots) -> {
      if (out.newId(node) >= 0) {
        nodes.setMesh(out.newId(node), -1);
        nodes.setRest(
            out.newId(node), JsonObject.EMPTY.with("extras", features.propertiesOf(node)));
      }
      if (slots.cardinality() < parts(node).size()) {
        int mesh =
            remainders.computeIfAbsent(
                remainder(node, slots), json -> out.model().add(Kind.MESH, json));
        int holder = out.add(anchors.above(node), mesh, "");
        nodes.copyTransform(holder, anchors.relative(), node);
        nodes.setRest(holder, source.nodes().rest(node));
        instanceable.set(holder);
      }
    });
    // A node of which nothing was merged has its properties back.
    Set<Integer> merged =
        mergedSlots.keySet().stream()
            .map(features.ids()::get)
            .filter(Objects::nonNull)
            .collect(Collectors.toSet());
    IntStream.range(0, features.owners().size())
        .filter(row -> !merged.contains(row))
        .map(features.owners()::get)
        .forEach(owner -> nodes.setRest(out.newId(owner), whole.nodes().rest(owner)));
    Map<JsonObject, Integer> made = new HashMap<>();
    batches.forEach((batch, members) -> merge(batch, members, made, out));
    allowed.stream()
        .filter(node -> node < source.nodes().size() && out.newId(node) >= 0)
        .forEach(node -> instanceable.set(out.newId(node)));
    model = out.build();
  }

  /** Its nodes have new ids. */
  Model model() {
    return model;
  }

  /** Those of the allowed nodes that are left, by their new ids. */
  BitSet instanceable() {
    return instanceable;
  }

  /** The id that a node had before; -1 for a new one. */
  int sourceOf(int node) {
    return out.oldId(node);
  }

  private JsonCursor mesh(int node) {
    return source.field(Kind.MESH, source.nodes().mesh(node));
  }

  private List<JsonCursor> parts(int node) {
    return mesh(node).get("primitives").elements();
  }

  private void findBatches(BitSet materials) {
    Map<Integer, Boolean> meshes = new HashMap<>();
    int[] nodes =
        anchors.loose().stream()
            .filter(node ->
                meshes.computeIfAbsent(source.nodes().mesh(node), _ -> showsAny(node, materials)))
            .toArray();
    Map<JsonObject, Integer> copies = new HashMap<>();
    for (int node : nodes) {
      parts(node).forEach(part -> copies.merge(part.object(), 1, Integer::sum));
    }
    Map<JsonObject, Optional<BatchablePrimitive>> primitives = new HashMap<>();
    for (int node : nodes) {
      for (JsonCursor part : parts(node)) {
        primitives
            .computeIfAbsent(part.object(), _ -> BatchablePrimitive.of(source, part, materials))
            .filter(primitive ->
                (long) primitive.vertices() * copies.getOrDefault(part.object(), 1)
                    <= CALL_VERTICES)
            .ifPresent(primitive ->
                batches
                    .computeIfAbsent(
                        new AnchoredBatch(
                            anchors.above(node), anchors.region(node), primitive.batchKey()),
                        _ -> new ArrayList<>())
                    .add(new BatchMember(node, (Integer) part.step(), primitive)));
      }
    }
    batches.values().removeIf(members -> members.size() < 2);
  }

  /** A mesh's extras are a node's too, for a page, and would be lost. */
  private boolean showsAny(int node, BitSet materials) {
    return mesh(node).object().without("name", "primitives").isEmpty()
        && parts(node).stream()
            .map(part -> part.get("material").natural(-1))
            .anyMatch(id -> id >= 0 && materials.get(id));
  }

  private JsonObject remainder(int node, BitSet merged) {
    List<JsonCursor> parts = parts(node);
    return mesh(node)
        .object()
        .with(
            "primitives",
            Json.array(
                IntStream.range(0, parts.size())
                    .filter(slot -> !merged.get(slot))
                    .mapToObj(slot -> parts.get(slot).object())));
  }

  private void merge(
      AnchoredBatch batch,
      List<BatchMember> members,
      Map<JsonObject, Integer> made,
      BatchedModel out) {
    ModelEditor editor = out.model();
    Nodes relative = anchors.relative();
    BatchablePrimitive.BatchKey batchKey = batch.batchKey();
    int material =
        batchKey.atlased().isEmpty()
            ? batchKey.material()
            : made.computeIfAbsent(
                batchKey.atlased(),
                json ->
                    editor.add(Kind.MATERIAL, json.with("name", "pictures " + (made.size() + 1))));
    long vertices = members.stream().mapToLong(member -> member.primitive().vertices()).sum();
    Vector3d place = new Vector3d();
    for (int[] cell :
        SpatialPartition.cut(
            members.size(),
            i -> relative.translation(members.get(i).node(), place),
            (int) Math.ceilDiv(vertices, MESH_VERTICES))) {
      // Far from the origin, floats would be too coarse for the vertices.
      Vector3d origin =
          IntStream.of(cell)
              .mapToObj(i -> Bounds.of(relative.translation(members.get(i).node(), place)))
              .reduce(Bounds.EMPTY, Bounds::union)
              .centre();
      MergedShape shape = new MergedShape();
      List<JsonObject> names = new ArrayList<>();
      for (int i : cell) {
        BatchMember member = members.get(i);
        Matrix4x3d transform = relative.local(member.node(), new Matrix4x3d());
        shape.add(
            member.primitive(),
            transform.translateLocal(-origin.x, -origin.y, -origin.z),
            BakeExtension.placeOf(source.nodes().rest(member.node())));
        names.add(
            PictureNames.entry(
                    source.nodes().name(member.node()),
                    source.field(Kind.MATERIAL, member.primitive().material()).object())
                .with("properties", features.propertiesOf(member.node())));
      }
      JsonObject primitive =
          new ShapeWriter(editor)
              .primitive(shape.build())
              .with("material", material < 0 ? null : Json.of(material));
      int mesh =
          editor.add(
              Kind.MESH, JsonObject.EMPTY.with("primitives", new Json.Array(List.of(primitive))));
      int node = out.add(batch.anchor(), mesh, "pictures");
      editor.nodes().setTranslation(node, origin);
      editor
          .nodes()
          .setRest(
              node,
              BakeExtension.withPlace(
                  PictureNames.listing(names), shape.hasLightmap() ? new Vector2i() : null));
    }
  }
}
