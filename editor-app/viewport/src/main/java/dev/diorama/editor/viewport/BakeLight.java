package dev.diorama.editor.viewport;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.feature.bake.Bake;
import dev.diorama.editor.feature.bake.BakeLayout;
import dev.diorama.editor.feature.bake.Signatures;
import dev.diorama.editor.feature.bake.StaticScene;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Doc;
import dev.diorama.render.api.BakeInput;
import dev.diorama.render.api.BakeQuality;
import dev.diorama.render.api.BakeResult;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;

@Doc(
    label = "Bake",
    value =
        "Bakes the light of the shown scene, which takes from seconds to minutes. Answers with how many instances are `lightmapped`, and how many still ones are `probeLit` for lack of room.")
public record BakeLight(
    @Doc(
            value = "`auto` is a draft on a software driver, and final on a GPU.",
            otherwise = "\"auto\"")
        Quality quality)
    implements Task {
  /** How much work goes into it. */
  public enum Quality {
    AUTO,
    PREVIEW,
    DRAFT,
    FINAL
  }

  @Override
  public String activity() {
    return "Baking light";
  }

  @Override
  public Change prepare(Context context) {
    StaticScene still = StaticScene.of(World.of(context.document()));
    int[] nodes = still.instances().toArray();
    if (nodes.length == 0) {
      throw new Refusal("There is nothing to bake: the scene has no mesh that stands still.");
    }
    BakeResult result;
    try (StillRenderer renderer = new StillRenderer(context.warn())) {
      BakeQuality chosen =
          quality != Quality.AUTO
              ? BakeQuality.valueOf(quality.name())
              : renderer.device().isSoftware() ? BakeQuality.DRAFT : BakeQuality.FINAL;
      result =
          renderer.bake(
              still.world(),
              origin -> input(still.world(), nodes, origin),
              chosen,
              context.progress());
    }

    Signatures signatures = new Signatures();
    Map<Long, BakeLayout.Lightmap> lightmaps = new LinkedHashMap<>();
    for (BakeResult.Unwrap unwrap : result.unwraps()) {
      var uvs = new BakeLayout.MeshUvs(unwrap.primitives());
      for (int i = 0; i < unwrap.instances().size(); i++) {
        lightmaps.put(
            signatures.ofInstance(still.world(), nodes[unwrap.instances().get(i)]),
            new BakeLayout.Lightmap(uvs, unwrap.places().get(i)));
      }
    }
    var layout =
        new BakeLayout(
            lightmaps,
            still.lamps().stream()
                .map(Signatures::ofLamp)
                .collect(Collectors.toCollection(TreeSet::new)));
    int lightmapped = result.unwraps().stream().mapToInt(unwrap -> unwrap.instances().size()).sum();
    return new Bake.Using(
        new Bake(result.light(), layout.write(), still.fingerprint()),
        lightmapped,
        nodes.length - lightmapped);
  }

  private static BakeInput input(World world, int[] nodes, FloatingOrigin origin) {
    Model model = world.document().model();
    // An import may bring a mesh of its own for each material that one shape is used with.
    Map<List<Shape>, Integer> distinct = new LinkedHashMap<>();
    Map<Integer, Integer> byId = new HashMap<>();
    int[] meshOf = new int[nodes.length];
    float[] worlds = new float[12 * nodes.length];
    Matrix4x3d inWorld = new Matrix4x3d();
    Matrix4x3f inScene = new Matrix4x3f();
    for (int i = 0; i < nodes.length; i++) {
      meshOf[i] =
          byId.computeIfAbsent(
              model.nodes().mesh(nodes[i]),
              mesh ->
                  distinct.computeIfAbsent(
                      model.mesh(mesh).stream().map(Primitive::shape).toList(),
                      _ -> distinct.size()));
      origin.toScene(world.matrix(nodes[i], inWorld), inScene).get(worlds, 12 * i);
    }
    return new BakeInput(
        distinct.keySet().stream()
            .map(shapes -> shapes.stream().map(Shape::decode).toList())
            .toList(),
        meshOf,
        worlds,
        origin.point());
  }
}
