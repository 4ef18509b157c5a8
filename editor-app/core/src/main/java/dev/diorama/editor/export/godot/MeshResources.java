package dev.diorama.editor.export.godot;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.interchange.ParallelJobs;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.LodCache;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.joml.Vector2f;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Writes meshes that {@link GodotMeshes} has converted as {@code ArrayMesh}, with their detail
 * levels.
 */
final class MeshResources {
  /**
   * A mesh's file.
   *
   * @param override the material of a look, if the file has another
   */
  record MeshFile(
      String name,
      GodotValue.External mesh,
      GodotValue.@Nullable External override,
      Bounds bounds) {
    /** What tells the looks of one mesh apart in a name. */
    String lookSuffix() {
      return override == null ? "" : "_" + stem(override);
    }

    /**
     * Gives a {@code GeometryInstance3D} its look. Both sides of a surface cast shadows, as in the
     * editor.
     */
    void setMaterialAndShadows(SceneNode node) {
      node.set("cast_shadow", GodotValue.of(2));
      if (override != null) {
        node.set("material_override", override);
      }
    }
  }

  // Bits of Mesh.ArrayFormat.
  private static final long POSITIONS_AND_INDICES = 1 | 1 << 12 | 1L << 35;
  private static final long NORMALS_AND_TANGENTS = 1 << 1 | 1 << 2;
  private static final long COLOURS = 1 << 3;
  private static final long UVS = 1 << 4;
  private static final long SECOND_UVS = 1 << 5;

  private final Model model;
  private final ResourceFolder folder;
  private final MaterialResources materials;
  private final Map<Shape, Map<String, GodotValue>> surfaces = new HashMap<>();
  private final Map<Integer, MeshFile> meshes = new HashMap<>();

  /** It writes all the model's meshes. */
  MeshResources(Model model, ResourceFolder folder, LodCache lods, Progress progress) {
    this.model = model;
    this.folder = folder;
    materials = new MaterialResources(model, folder);
    List<Shape> shapes =
        model
            .table(Kind.MESH)
            .ids()
            .mapToObj(model::mesh)
            .flatMap(List::stream)
            .map(Primitive::shape)
            .distinct()
            .toList();
    Iterator<Map<String, GodotValue>> encoded =
        ParallelJobs.map(shapes, shape -> surface(shape.compacted().decode(), lods), progress)
            .iterator();
    shapes.forEach(shape -> surfaces.put(shape, encoded.next()));
    // The looks of a mesh with one surface share its file.
    Map<Shape, Integer> owners = new HashMap<>();
    model
        .table(Kind.MESH)
        .ids()
        .forEach(id -> {
          List<Primitive> parts = model.mesh(id);
          int owner =
              parts.size() == 1 ? owners.computeIfAbsent(parts.getFirst().shape(), _ -> id) : id;
          meshes.put(
              id, owner == id ? write(id, parts) : withLook(owner, parts.getFirst().material()));
        });
  }

  MeshFile get(int mesh) {
    return Objects.requireNonNull(meshes.get(mesh));
  }

  private MeshFile withLook(int owner, int material) {
    MeshFile plain = get(owner);
    GodotValue.External look = materials.get(material);
    return look.equals(materials.get(model.mesh(owner).getFirst().material()))
        ? plain
        : new MeshFile(plain.name(), plain.mesh(), look, plain.bounds());
  }

  private static String stem(GodotValue.External file) {
    return FileNames.stem(Path.of(file.path()));
  }

  private MeshFile write(int id, List<Primitive> parts) {
    String name = model.table(Kind.MESH).get(id).name();
    Map<String, GodotValue> properties = new LinkedHashMap<>();
    properties.put("resource_name", GodotValue.of(name));
    properties.put(
        "_surfaces",
        GodotValue.array(
            parts.stream()
                .map(part -> {
                  Map<String, GodotValue> surface =
                      new TreeMap<>(Objects.requireNonNull(surfaces.get(part.shape())));
                  surface.put("material", materials.get(part.material()));
                  return GodotValue.dictionary(surface);
                })
                .toList()));
    GodotValue.External file =
        folder.add(
            "ArrayMesh",
            "meshes",
            new ResourceFolder.NewFile(
                name.isEmpty() ? "mesh" : name,
                name.isEmpty(),
                "tres",
                TextResource.resource("ArrayMesh", properties)));
    return new MeshFile(
        stem(file),
        file,
        null,
        parts.stream()
            .map(part -> Bounds.of(part.shape().compacted().positions()))
            .reduce(Bounds.EMPTY, Bounds::union));
  }

  static GodotValue box(Bounds box) {
    return GodotValue.call(
        "AABB", box.minX(), box.minY(), box.minZ(), box.size().x, box.size().y, box.size().z);
  }

  private static Map<String, GodotValue> surface(Geometry geometry, LodCache lods) {
    long format =
        POSITIONS_AND_INDICES
            | (geometry.normals() == null ? 0 : NORMALS_AND_TANGENTS)
            | (geometry.colors() == null ? 0 : COLOURS)
            | (geometry.uv0() == null ? 0 : UVS)
            | (geometry.uv1() == null ? 0 : SECOND_UVS);
    Map<String, GodotValue> surface = new HashMap<>();
    surface.put("format", new GodotValue.Literal(Long.toString(format)));
    surface.put(
        "primitive",
        GodotValue.of(
            switch (geometry.topology()) {
              case POINTS -> 0;
              case LINES -> 1;
              case TRIANGLES -> 3;
            }));
    surface.put("aabb", box(Bounds.of(geometry.positions())));
    surface.put("vertex_count", GodotValue.of(geometry.vertexCount()));
    surface.put("vertex_data", vertices(geometry));
    if ((format & (COLOURS | UVS | SECOND_UVS)) != 0) {
      surface.put("attribute_data", attributes(geometry));
    }
    surface.put("index_count", GodotValue.of(geometry.indices().length));
    surface.put("index_data", indices(geometry, geometry.indices()));
    List<GodotValue> levels =
        lods.levelsOf(geometry).stream()
            .flatMap(lod -> Stream.of(GodotValue.of(lod.error()), indices(geometry, lod.indices())))
            .toList();
    if (!levels.isEmpty()) {
      surface.put("lods", GodotValue.array(levels));
    }
    return surface;
  }

  /**
   * All positions, and then each vertex's normal and tangent as two octahedral 16-bit numbers each.
   */
  private static GodotValue vertices(Geometry geometry) {
    float[] normals = geometry.normals();
    float[] tangents = geometry.tangents();
    ByteBuffer bytes = buffer(geometry.vertexCount() * (normals == null ? 12 : 20));
    for (float coordinate : geometry.positions()) {
      bytes.putFloat(coordinate);
    }
    for (int vertex = 0; normals != null && vertex < geometry.vertexCount(); vertex++) {
      Vector3f normal =
          new Vector3f(normals[3 * vertex], normals[3 * vertex + 1], normals[3 * vertex + 2]);
      Vector3f tangent =
          tangents == null
              ? new Vector3f(normal.z, -normal.x, normal.y).cross(normal)
              : new Vector3f(
                  tangents[4 * vertex], tangents[4 * vertex + 1], tangents[4 * vertex + 2]);
      Vector2f across = octahedral(tangent);
      // The half of the range that the second number lies in is the bitangent's sign.
      float folded = Math.max(across.y, 1f / Short.MAX_VALUE) / 2;
      put(octahedral(normal), bytes);
      put(
          across.set(
              across.x,
              0.5f + (tangents != null && tangents[4 * vertex + 3] < 0 ? -folded : folded)),
          bytes);
    }
    return written(bytes);
  }

  private static Vector2f octahedral(Vector3f direction) {
    Vector3f n =
        direction.div(
            Math.max(
                Math.abs(direction.x) + Math.abs(direction.y) + Math.abs(direction.z),
                Float.MIN_NORMAL),
            new Vector3f());
    Vector2f square =
        n.z >= 0
            ? new Vector2f(n.x, n.y)
            : new Vector2f(
                (1 - Math.abs(n.y)) * (n.x >= 0 ? 1 : -1),
                (1 - Math.abs(n.x)) * (n.y >= 0 ? 1 : -1));
    return square.mul(0.5f).add(0.5f, 0.5f);
  }

  private static void put(Vector2f shares, ByteBuffer bytes) {
    bytes
        .putShort((short) Math.round(65_535 * shares.x))
        .putShort((short) Math.round(65_535 * shares.y));
  }

  private static GodotValue attributes(Geometry geometry) {
    float[] colours = geometry.colors();
    List<float[]> uvSets =
        Stream.of(geometry.uv0(), geometry.uv1()).filter(Objects::nonNull).toList();
    ByteBuffer bytes =
        buffer(geometry.vertexCount() * ((colours == null ? 0 : 4) + 8 * uvSets.size()));
    for (int vertex = 0; vertex < geometry.vertexCount(); vertex++) {
      for (int i = 0; colours != null && i < 4; i++) {
        bytes.put((byte) Math.clamp(Math.round(255 * colours[4 * vertex + i]), 0, 255));
      }
      for (float[] uvs : uvSets) {
        bytes.putFloat(uvs[2 * vertex]).putFloat(uvs[2 * vertex + 1]);
      }
    }
    return written(bytes);
  }

  /** Godot's front faces are clockwise. */
  private static GodotValue indices(Geometry geometry, int[] indices) {
    boolean isShort = geometry.vertexCount() <= 1 << 16;
    ByteBuffer bytes = buffer(indices.length * (isShort ? 2 : 4));
    for (int i = 0; i < indices.length; i++) {
      int index =
          indices[
              geometry.topology() == Geometry.Topology.TRIANGLES ? i - i % 3 + (3 - i % 3) % 3 : i];
      var _ = isShort ? bytes.putShort((short) index) : bytes.putInt(index);
    }
    return written(bytes);
  }

  private static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static GodotValue written(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.position()];
    buffer.get(0, bytes);
    return GodotValue.bytes(bytes);
  }
}
