package dev.diorama.editor.export.godot;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.mesh.Bounds;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;

/**
 * The copies of a mesh as {@code MultiMeshInstance3D}s, one for each cell of a grid. Godot culls
 * each, picks its detail level and ends its visibility as a whole. The grid is fixed, so that an
 * edit changes the file of one cell.
 */
final class MultiMeshCells {
  /**
   * A square of the grid. Godot cannot mirror single instances, so the mirrored ones have a node
   * that is mirrored itself.
   */
  record Cell(long x, long z, boolean mirrored) {
    static Cell of(Matrix4x3dc place, double side, boolean mirrored) {
      return new Cell(
          (long) Math.floor(place.m30() / side + 0.5),
          (long) Math.floor(place.m32() / side + 0.5),
          mirrored);
    }

    String suffix() {
      return "_" + x + "_" + z + (mirrored ? "_mirrored" : "");
    }
  }

  private static final int INSTANCES = 256;
  private static final double MIN_SIDE = 8;

  /** At so many times its size away, a thing is about a pixel wide. */
  private static final double VISIBLE_SIZES = 1000;

  private MultiMeshCells() {}

  /** The side, a power of two, at which a cell holds about {@code wanted} of these places. */
  static double cellSide(List<? extends Matrix4x3dc> places, int wanted) {
    Vector3d size =
        places.stream()
            .map(place -> Bounds.of(place.getTranslation(new Vector3d())))
            .reduce(Bounds.EMPTY, Bounds::union)
            .size();
    double share = (double) wanted / places.size();
    double side = Math.max(Math.sqrt(size.x * size.z * share), Math.max(size.x, size.z) * share);
    return Math.scalb(1.0, Math.getExponent(Math.max(side, MIN_SIDE)) + 1);
  }

  /** The places are relative to the parent. */
  static void add(
      SceneNode parent,
      String name,
      MeshResources.MeshFile mesh,
      List<Matrix4x3dc> places,
      double parentScale,
      ResourceFolder folder) {
    double side = cellSide(places, INSTANCES);
    Map<Cell, List<Matrix4x3dc>> cells =
        places.stream()
            .collect(
                Collectors.groupingBy(
                    place -> Cell.of(place, side, place.determinant() < 0),
                    LinkedHashMap::new,
                    Collectors.toList()));
    cells.forEach((cell, members) -> {
      Matrix4x3d local =
          new Matrix4x3d()
              .translation(cell.x() * side, 0, cell.z() * side)
              .scale(cell.mirrored() ? -1 : 1, 1, 1);
      Matrix4x3d toCell = local.invert(new Matrix4x3d());
      List<Matrix4x3d> instances =
          members.stream().map(place -> toCell.mul(place, new Matrix4x3d())).toList();
      List<Bounds> boxes = instances.stream().map(mesh.bounds()::transformed).toList();
      Bounds box = boxes.stream().reduce(Bounds.EMPTY, Bounds::union);
      Map<String, GodotValue> properties = new LinkedHashMap<>();
      properties.put("transform_format", GodotValue.of(1));
      properties.put("custom_aabb", MeshResources.box(box));
      properties.put("instance_count", GodotValue.of(instances.size()));
      properties.put("mesh", mesh.mesh());
      properties.put(
          "buffer",
          GodotValue.call(
              "PackedFloat32Array",
              instances.stream()
                  .flatMapToDouble(each -> DoubleStream.of(each.getTransposed(new double[12])))
                  .map(Decimals::rounded)));
      SceneNode node = parent.add(name + cell.suffix(), "MultiMeshInstance3D").place(local);
      node.set(
          "multimesh",
          folder.addResource(
              "MultiMesh", "multimeshes", String.join("-", node.path().reversed()), properties));
      // Godot measures from the middle of the cell.
      double range =
          VISIBLE_SIZES * boxes.stream().mapToDouble(Bounds::longestSide).max().orElseThrow()
              + box.size().length() / 2;
      node.set("visibility_range_end", GodotValue.of(Math.ceil(range * parentScale)));
      mesh.setMaterialAndShadows(node);
    });
  }
}
