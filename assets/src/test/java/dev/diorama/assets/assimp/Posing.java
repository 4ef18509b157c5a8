package dev.diorama.assets.assimp;

import dev.diorama.assets.Triangles;
import dev.diorama.assets.animation.AnimationClip;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.ShapeWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Poses a model by glTF's rules, with none of the code that draws or exports. */
final class Posing {
  private Posing() {}

  /** What it shows at a time in its first clip. */
  static Triangles at(Model model, float time) {
    ModelEditor posed = model.edit();
    Map<Integer, float[]> weights = new HashMap<>();
    for (AnimationClip.Channel channel :
        AnimationClip.of(model.field(Kind.ANIMATION, 0), model::accessor).channels()) {
      switch (channel.property()) {
        case TRANSLATION ->
            posed.nodes().setTranslation(channel.node(), new Vector3d(channel.track().at(time)));
        case ROTATION ->
            posed
                .nodes()
                .setRotation(channel.node(), new Quaterniond(channel.track().rotationAt(time)));
        case SCALE ->
            posed.nodes().setScale(channel.node(), new Vector3d(channel.track().at(time)));
        default -> weights.put(channel.node(), channel.track().at(time));
      }
    }
    Nodes nodes = posed.nodes().build();
    for (int node = 0; node < nodes.size(); node++) {
      if (nodes.rest(node).has("skin")) {
        List<Json> primitives = new ArrayList<>();
        for (JsonCursor primitive : model.primitives(nodes.mesh(node))) {
          Accessor positions =
              AccessorFactory.floats(
                  ElementType.VEC3, deformed(model, nodes, node, primitive, weights.get(node)));
          primitives.add(
              primitive
                  .object()
                  .withAt(
                      "attributes/POSITION",
                      Json.of(new ShapeWriter(posed).attribute("POSITION", positions))));
        }
        posed
            .nodes()
            .setMesh(
                node,
                posed.add(
                    Kind.MESH, JsonObject.EMPTY.with("primitives", new Json.Array(primitives))));
      }
    }
    return Triangles.of(posed.build());
  }

  private static float[] deformed(
      Model model, Nodes nodes, int node, JsonCursor primitive, float[] morphWeights) {
    Function<JsonCursor, float[]> numbers = accessor -> model.accessor(accessor.natural()).floats();
    float[] positions = numbers.apply(primitive.get("attributes").get("POSITION"));
    for (JsonCursor target : primitive.get("targets").elements()) {
      float[] offsets = numbers.apply(target.get("POSITION"));
      IntStream.range(0, offsets.length)
          .forEach(i -> positions[i] += offsets[i] * morphWeights[(Integer) target.step()]);
    }
    JsonCursor skin =
        model.field(Kind.SKIN, JsonCursor.of("", nodes.rest(node)).get("skin").natural());
    float[] inverseBinds = numbers.apply(skin.get("inverseBindMatrices"));
    float[] joints = numbers.apply(primitive.get("attributes").get("JOINTS_0"));
    float[] weights = numbers.apply(primitive.get("attributes").get("WEIGHTS_0"));
    for (int vertex = 0; vertex < positions.length / 3; vertex++) {
      Vector3d sum = new Vector3d();
      for (int i = 4 * vertex; i < 4 * vertex + 4; i++) {
        int joint = (int) joints[i];
        Vector3d point =
            new Matrix4d()
                .set(inverseBinds, 16 * joint)
                .transformPosition(
                    new Vector3d(
                        positions[3 * vertex],
                        positions[3 * vertex + 1],
                        positions[3 * vertex + 2]));
        sum.fma(
            weights[i],
            world(nodes, skin.get("joints").elements().get(joint).natural())
                .transformPosition(point));
      }
      world(nodes, node).invert().transformPosition(sum);
      for (int axis = 0; axis < 3; axis++) {
        positions[3 * vertex + axis] = (float) sum.get(axis);
      }
    }
    return positions;
  }

  static Matrix4x3d world(Nodes nodes, int node) {
    return node < 0
        ? new Matrix4x3d()
        : world(nodes, nodes.parent(node)).mul(nodes.local(node, new Matrix4x3d()));
  }
}
