package dev.diorama.editor.feature.prefab;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

@Doc("Moves a prefab's pivot, by which it is placed and turned. Nothing moves in the scene.")
public record SetPivot(
    @Doc(value = "A placement of the prefab, or any node in it.", required = true) @Ref int node,
    @Doc(value = "In the world. If left out, the middle of the placement's base.", unit = "m")
        @Nullable Vector3dc position)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    World world = World.of(draft);
    int root = UpdatePrefab.placement(document, node);
    int prefab = document.placedModel(root);
    Bounds box = world.extent(root);
    Vector3d pivot =
        Decimals.round(
            world
                .matrix(root, new Matrix4x3d())
                .invert()
                .transformPosition(
                    position != null
                        ? new Vector3d(position)
                        : box.centre().setComponent(1, box.minY())));
    if (!pivot.isFinite()) {
      throw new Refusal(
          "%s is scaled to nothing, so it has no place for a pivot."
              .formatted(NodeNames.of(document, root)));
    }
    // Templates and copies go through the same arithmetic, so rounding creates no overrides.
    Map<Integer, Vector3d> moved = new HashMap<>();
    ObjIntConsumer<Vector3dc> shift =
        (by, row) ->
            moved
                .computeIfAbsent(row, _ -> document.nodes().translation(row, new Vector3d()))
                .add(by);
    IntStream.range(0, document.nodes().size())
        .filter(row -> document.isCopyOf(row, prefab))
        .forEach(row -> {
          document
              .nodes()
              .children(row)
              .forEach(child -> shift.accept(pivot.negate(new Vector3d()), child));
          if (row != prefab) {
            shift.accept(
                document
                    .nodes()
                    .local(row, new Matrix4x3d())
                    .transformDirection(pivot, new Vector3d()),
                row);
          }
        });
    moved.forEach((row, place) -> draft.nodes().setTranslation(row, Decimals.round(place)));
  }
}
