package dev.diorama.assets.model;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.animation.Emitter;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.mesh.Shape;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Validation: refuses a model that contradicts itself. Whatever reads a file ends with this, so
 * that the rest of the program can follow any reference and decode any mesh without a doubt.
 */
public final class ModelCheck {
  private final Model model;
  private final Nodes nodes;
  private final Map<Integer, Long> largestIndices = new HashMap<>();

  private ModelCheck(Model model) {
    this.model = model;
    this.nodes = model.nodes();
  }

  /** Checks that every reference leads somewhere and that the nodes form trees. */
  public static void references(Model model) {
    ModelCheck check = new ModelCheck(model);
    for (Kind kind : Kind.TABLES) {
      model.table(kind).ids().forEach(id -> References.check(kind, model.field(kind, id), model));
    }
    model
        .table(Kind.ACCESSOR)
        .ids()
        .filter(id -> model.field(Kind.ACCESSOR, id).get("sparse").exists())
        .forEach(id -> model.accessor(id).checkSparse(model.field(Kind.ACCESSOR, id)));
    check.nodeReferences();
    check.hierarchy();
  }

  /** Checks what the entries hold. Their references must have been checked. */
  public static void content(Model model) {
    ModelCheck check = new ModelCheck(model);
    model.table(Kind.VIEW).ids().forEach(model::view);
    model.table(Kind.ACCESSOR).ids().forEach(model::accessor);
    model.table(Kind.SAMPLER).ids().forEach(id -> Sampler.of(model.field(Kind.SAMPLER, id)));
    model
        .table(Kind.MATERIAL)
        .ids()
        .forEach(id -> Material.of(model.field(Kind.MATERIAL, id), _ -> Optional.empty()));
    model.table(Kind.LIGHT).ids().forEach(id -> Light.of(model.field(Kind.LIGHT, id)));
    model.table(Kind.CAMERA).ids().forEach(model::camera);
    model.table(Kind.MESH).ids().forEach(check::mesh);
    check.nodes.forEachDistinctRest(
        node -> Emitter.of(JsonCursor.of("nodes", node, check.nodes.rest(node))));
    model.table(Kind.SKIN).ids().forEach(id -> array(model.field(Kind.SKIN, id).get("joints")));
    model.table(Kind.ANIMATION).ids().forEach(id -> animation(model.field(Kind.ANIMATION, id)));
  }

  private static void animation(JsonCursor animation) {
    List<JsonCursor> samplers = array(animation.get("samplers"));
    samplers.forEach(JsonCursor::object);
    for (JsonCursor channel : array(animation.get("channels"))) {
      channel.get("sampler").index(samplers.size(), "samplers");
      channel.get("target").object();
    }
  }

  private static List<JsonCursor> array(JsonCursor list) {
    if (!list.exists()) {
      throw list.mustBe("an array");
    }
    return list.elements();
  }

  private void nodeReferences() {
    nodes.forEachDistinctRest(
        n -> References.check(Kind.NODE, JsonCursor.of("nodes", n, nodes.rest(n)), model));
    Table meshes = model.table(Kind.MESH);
    for (int node = 0; node < nodes.size(); node++) {
      int mesh = nodes.mesh(node);
      if (mesh != -1 && !meshes.has(mesh)) {
        throw member("nodes", node, "mesh", mesh)
            .refusal("but the number of meshes is " + meshes.size());
      }
    }
  }

  private void hierarchy() {
    BitSet children = new BitSet();
    nodes.childLists().forEachRow(parent -> childList(parent, children));
    BitSet reached = nodes.outsideLoops();
    int lost = reached.nextClearBit(0);
    if (lost < nodes.size()) {
      while (!reached.get(lost)) {
        reached.set(lost);
        lost = nodes.parent(lost);
      }
      throw new Refusal("nodes[%d] is its own ancestor.".formatted(lost));
    }
    for (int scene = 0; scene < model.scenes().size(); scene++) {
      Ids roots = model.scenes().get(scene).roots();
      for (int i = 0; i < roots.size(); i++) {
        checkNode(roots, i, "scenes", scene, "nodes");
      }
    }
    if (model.scene() >= 0) {
      JsonCursor.of("scene", Json.of(model.scene())).index(model.scenes().size(), "scenes");
    }
  }

  private void childList(int parent, BitSet seen) {
    Ids children = nodes.children(parent);
    for (int i = 0; i < children.size(); i++) {
      checkNode(children, i, "nodes", parent, "children");
      int child = children.get(i);
      if (seen.get(child)) {
        throw new JsonCursor(member("nodes", parent, "children", child), i, Json.of(child))
            .refusal("but that node already has a parent");
      }
      seen.set(child);
    }
  }

  private void checkNode(Ids list, int at, String kind, int owner, String member) {
    int node = list.get(at);
    if (node < 0 || node >= nodes.size()) {
      throw new JsonCursor(member(kind, owner, member, node), at, Json.of(node))
          .refusal("but the number of nodes is " + nodes.size());
    }
  }

  private static JsonCursor member(String kind, int owner, String member, int value) {
    return new JsonCursor(JsonCursor.of(kind, owner, null), member, Json.of(value));
  }

  private void mesh(int id) {
    var primitives = model.mesh(id);
    for (JsonCursor primitive : model.primitives(id)) {
      Shape shape = primitives.get((Integer) primitive.step()).shape();
      shape.attributes().forEach((name, data) -> attribute(primitive, name, data, shape));
      Accessor indices = shape.indices();
      if (indices != null && shape.vertexCount() > 0) {
        indices(primitive.get("indices"), indices, shape.vertexCount());
      }
    }
  }

  private static void attribute(JsonCursor primitive, String name, Accessor data, Shape shape) {
    JsonCursor at = primitive.get("attributes").get(name);
    if (data.count() < shape.vertexCount()) {
      throw at.refusal(
          "which has %d elements for %d vertices".formatted(data.count(), shape.vertexCount()));
    }
    if (name.equals(Shape.POSITION) && data.element() != ElementType.VEC3) {
      throw at.refusal("which holds " + data.element() + " and not VEC3");
    }
  }

  private void indices(JsonCursor at, Accessor indices, int vertices) {
    if (indices.element() != ElementType.SCALAR || !indices.component().canIndex()) {
      throw at.refusal("which does not hold unsigned integers");
    }
    long largest =
        largestIndices.computeIfAbsent(
            at.natural(),
            _ -> IntStream.of(indices.ints()).mapToLong(Integer::toUnsignedLong).max().orElse(0));
    if (largest >= vertices) {
      throw at.refusal(
          "which holds the index %d, but there are %d vertices".formatted(largest, vertices));
    }
  }
}
