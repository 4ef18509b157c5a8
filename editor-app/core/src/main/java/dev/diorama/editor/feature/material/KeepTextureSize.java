package dev.diorama.editor.feature.material;

import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.UvSpan;
import dev.diorama.editor.document.Appearance;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Doc;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix3x2f;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.joml.Vector3f;

@Doc(
    "Sets the tiling of nodes from their scale in the world, so that a texture is as large on each as on the unscaled mesh. Where faces are stretched differently, the largest count most.")
public record KeepTextureSize(
    Targets nodes,
    @Doc(value = "A material slot; -1 for all.", min = -1, otherwise = "-1") int slot)
    implements Edit {
  private record Scaled(Appearance appearance, Vector3d scale) {}

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    World world = World.of(draft);
    Map<Appearance, List<Geometry>> geometries = new HashMap<>();
    Map<Scaled, Look> results = new HashMap<>();
    for (int node :
        LookFields.reached(document, nodes.in(draft)).stream()
            .filter(node -> document.nodes().mesh(node) >= 0)
            .toArray()) {
      Appearance appearance = Appearance.of(document, node);
      Vector3d scale = world.matrix(node, new Matrix4x3d()).getScale(new Vector3d());
      Look look =
          results.computeIfAbsent(
              new Scaled(appearance, scale),
              _ ->
                  tiled(
                      appearance.look(),
                      geometries.computeIfAbsent(
                          appearance,
                          _ ->
                              document.parts(appearance.mesh(), appearance.look()).stream()
                                  .map(part -> part.shape().decode())
                                  .toList()),
                      scale));
      if (!look.equals(appearance.look())) {
        draft.setLook(node, look);
      }
    }
  }

  private Look tiled(Look look, List<Geometry> slots, Vector3d scale) {
    Look result = look;
    for (int index = 0; index < slots.size(); index++) {
      if (slot < 0 || slot == index) {
        Vector3d stretch = stretch(slots.get(index), scale);
        result =
            result.with(index, look.slot(index).withTiling((float) stretch.x, (float) stretch.y));
      }
    }
    return result;
  }

  private static Vector3d stretch(Geometry geometry, Vector3d scale) {
    // An even scale, the usual one in a scatter, needs no look at the triangles.
    if (scale.equals(new Vector3d(scale.x), 1e-4f * scale.x)) {
      return scale;
    }
    UvSpan plain = UvSpan.of(geometry, new Matrix3x2f(), new Vector3f(1));
    UvSpan scaled = UvSpan.of(geometry, new Matrix3x2f(), new Vector3f(scale));
    return new Vector3d(scaled.lengthU() / plain.lengthU(), scaled.lengthV() / plain.lengthV(), 0);
  }
}
