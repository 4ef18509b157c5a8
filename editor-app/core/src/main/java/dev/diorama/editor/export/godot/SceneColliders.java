package dev.diorama.editor.export.godot;

import dev.diorama.assets.exr.Heightmap;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.editor.feature.terrain.Heightfield;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector2dc;
import org.joml.Vector3dc;

/** Static bodies, areas and their shapes, as nodes of a scene. */
final class SceneColliders {
  /** A solid whose shape is in a body with its neighbours'. */
  record Member(SolidNode solid, Matrix4x3dc toParent) {}

  private static final int SHAPES_IN_A_BODY = 256;

  private final ResourceFolder folder;
  private final ModelEditor scratch = Model.EMPTY.edit();
  private final PhysicsShapes shapes = new PhysicsShapes(scratch);
  private final Map<Integer, GodotValue> resources = new HashMap<>();

  SceneColliders(ResourceFolder folder) {
    this.folder = folder;
  }

  /**
   * {@code offset} leads from the solid's space to that of its node. They differ for an area, which
   * has no scale.
   */
  void addBody(
      SceneNode node, SolidNode solid, String name, Matrix4x3dc toWorld, Matrix4x3dc offset) {
    PhysicsShapes.Placed shape = shapes.place(solid.shape(), toWorld);
    node.add("body", "StaticBody3D")
        .place(offset.mul(shape.local(), new Matrix4x3d()))
        .add("shape", "CollisionShape3D")
        .set("shape", resource(shape.id(), name));
  }

  /**
   * One body for each cell of a grid, since Jolt has a limit on bodies and none on their shapes.
   */
  void addJoined(
      SceneNode parent,
      Matrix4x3dc parentToWorld,
      List<Member> members,
      IntFunction<String> names) {
    double side =
        MultiMeshCells.cellSide(members.stream().map(Member::toParent).toList(), SHAPES_IN_A_BODY);
    members.stream()
        .collect(
            Collectors.groupingBy(
                member -> MultiMeshCells.Cell.of(member.toParent(), side, false),
                LinkedHashMap::new,
                Collectors.toList()))
        .forEach((cell, inCell) -> {
          Matrix4x3d local =
              new Matrix4x3d()
                  .translation(cell.x() * side, 0, cell.z() * side)
                  .mul(PhysicsShapes.uniformSpace(parentToWorld));
          SceneNode body = parent.add("joined_body" + cell.suffix(), "StaticBody3D").place(local);
          local.invert();
          for (Member member : inCell) {
            String name = names.apply(member.solid().node());
            PhysicsShapes.Placed shape =
                shapes.place(
                    member.solid().shape(), parentToWorld.mul(member.toParent(), new Matrix4x3d()));
            body.add(name + "_shape", "CollisionShape3D")
                .place(local.mul(member.toParent(), new Matrix4x3d()).mul(shape.local()))
                .set("shape", resource(shape.id(), name));
          }
        });
  }

  static GodotValue box(Vector3dc size) {
    return new GodotValue.Embedded("BoxShape3D", "", Map.of("size", GodotValue.vector(size)));
  }

  /** A height map's samples are a metre apart, so its node is scaled, and its heights with it. */
  void addTerrain(SceneNode node, Heightfield ground) {
    Heightmap map = ground.image();
    Vector2dc size = ground.terrain().size();
    double cell = size.x() / (map.width() - 1);
    Map<String, GodotValue> properties = new LinkedHashMap<>();
    properties.put("map_width", GodotValue.of(map.width()));
    properties.put("map_depth", GodotValue.of(map.height()));
    properties.put(
        "map_data",
        GodotValue.call(
            "PackedFloat32Array",
            IntStream.range(0, map.heights().length)
                .mapToDouble(i -> Math.rint(1e4 * map.heights()[i] / cell) / 1e4)));
    node.add("body", "StaticBody3D")
        .add("shape", "CollisionShape3D")
        .place(new Matrix4x3d().scaling(cell, cell, size.y() / (map.height() - 1)))
        .set("shape", folder.addResource("HeightMapShape3D", "shapes", node.name, properties));
  }

  private GodotValue resource(int id, String name) {
    return resources.computeIfAbsent(
        id,
        _ -> {
          Model written = scratch.build();
          JsonCursor shape = written.field(Kind.OMI_SHAPE, id);
          String type = shape.get("type").text();
          if (type.equals("box")) {
            return box(shape.get(type).get("size").vector());
          }
          Geometry mesh =
              written.mesh(shape.get(type).get("mesh").natural()).getFirst().shape().decode();
          boolean convex = type.equals("convex");
          // Godot's front faces are clockwise.
          IntStream corners =
              convex
                  ? IntStream.range(0, mesh.vertexCount())
                  : IntStream.range(0, mesh.indices().length)
                      .map(i -> mesh.indices()[mesh.indices().length - 1 - i]);
          GodotValue points =
              GodotValue.call(
                  "PackedVector3Array",
                  corners
                      .flatMap(vertex -> IntStream.range(3 * vertex, 3 * vertex + 3))
                      .mapToDouble(at -> mesh.positions()[at]));
          String resource = convex ? "ConvexPolygonShape3D" : "ConcavePolygonShape3D";
          return folder.add(
              resource,
              "shapes",
              new ResourceFolder.NewFile(
                  name.replaceFirst("[_.]?\\d+$", ""),
                  true,
                  "tres",
                  TextResource.resource(resource, Map.of(convex ? "points" : "data", points))));
        });
  }
}
