package dev.diorama.editor.feature.terrain;

import dev.diorama.assets.column.LongIntMap;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.feature.recipe.GeneratedMeshes;
import dev.diorama.editor.feature.recipe.Instance;
import dev.diorama.editor.feature.recipe.MeshBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Makes the mesh of one chunk, with a primitive for each {@link Band} in it. Triangles are cut
 * where bands meet, so each is an ordinary material. A chunk keeps all points of its border, and so
 * no crack opens beside it at any level of detail.
 */
final class ChunkMesher {

  /** A steeper triangle takes its texture from the side. */
  private static final double STEEP_COSINE = 0.62;

  /** The metres in a unit of the UVs. A layer's own repeat is its look's tiling. */
  static final double UV_UNIT = 4;

  /** In a mesh's extras, the band of each primitive. */
  static final String BANDS = "terrainBands";

  /** Vertices are welded on a grid with so many steps a cell. */
  private static final int WELD_STEPS = 4096;

  /** An upper bound on the grid points of a chunk. */
  private static final long POINTS = 1 << 15;

  /**
   * A vertex in the terrain's space, with the weight of each layer.
   *
   * @param weldKey the same in each triangle that shares it: its grid point, and in higher bits its
   *     offset from that
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Vertex(long weldKey, Vector3dc position, Vector3dc normal, double[] weights) {}

  private final Ground ground;
  private final Terrain terrain;
  private final GridRange range;
  private final int stride;
  private final Vector3dc origin;
  private final HeightPatch patch;
  private final float[] heights;

  /** For each point, the index of its band. */
  private final int[] bands;

  private final BitSet kept = new BitSet();
  private final @Nullable Vertex[] vertices;
  private final @Nullable MeshBuilder[] meshes = new MeshBuilder[Band.COUNT];
  private final List<@Nullable List<Band.HalfSpace>> bounds =
      new ArrayList<>(Collections.nCopies(Band.COUNT, null));
  private final Vector3d facing = new Vector3d();

  /**
   * A cache in front of {@link #indices}, for each grid point: its last vertex index plus one, with
   * that vertex's projection axis in the lowest two bits.
   */
  private final int[] lastIndices;

  private final LongIntMap indices = new LongIntMap(4096);

  /** {@code side} is a power of two, and at least that of the range, in cells. */
  ChunkMesher(Ground ground, GridRange range, int side, Vector3dc origin) {
    this.ground = ground;
    this.origin = origin;
    this.range = range;
    terrain = ground.terrain();
    stride = side + 1;
    patch = new HeightPatch(ground, range);

    heights = new float[stride * stride];
    bands = new int[heights.length];
    vertices = new Vertex[heights.length];
    lastIndices = new int[heights.length];

    Vector3d normal = new Vector3d();
    double[] weights = new double[terrain.layers().size()];
    range.forEach((i, j) -> {
      int point = (j - range.firstJ()) * stride + i - range.firstI();
      heights[point] = patch.height(i, j);
      bands[point] =
          Band.at(weights, ground.weigh(i, j, heights[point], patch.normal(i, j, normal), weights));
      if (i == range.firstI() || j == range.firstJ() || i == range.lastI() || j == range.lastJ()) {
        kept.set(point);
      }
      keepIfLayersMeet(point, i > range.firstI() ? point - 1 : point);
      keepIfLayersMeet(point, j > range.firstJ() ? point - stride : point);
    });
  }

  private void keepIfLayersMeet(int point, int other) {
    if (bands[point] != bands[other]
        && Band.of(bands[point]).layer() != Band.of(bands[other]).layer()) {
      kept.set(point);
      kept.set(other);
    }
  }

  List<Instance> instance(long id, String name, GeneratedMeshes out) {
    new Rtin(stride - 1, heights, kept)
        .forEach(
            terrain.error(),
            (a, b, c) -> {
              if (isInside(a) && isInside(b) && isInside(c)) {
                add(a, b, c);
              }
            });
    List<Integer> used =
        IntStream.range(0, Band.COUNT)
            .filter(band -> meshes[band] != null && !mesh(band).isEmpty())
            .boxed()
            .toList();
    return out.instance(
        id,
        JsonObject.EMPTY
            .with("name", name)
            .with(
                "extras",
                JsonObject.EMPTY.with(BANDS, Json.array(used.stream().map(band -> Json.of(band))))),
        origin,
        used.stream()
            .map(band ->
                new GeneratedMeshes.Slot(mesh(band), Band.of(band).look(terrain.layers(), out)))
            .toList());
  }

  private MeshBuilder mesh(int band) {
    MeshBuilder mesh = meshes[band];
    if (mesh == null) {
      mesh = new MeshBuilder();
      meshes[band] = mesh;
    }
    return mesh;
  }

  private int i(int point) {
    return range.firstI() + point % stride;
  }

  private int j(int point) {
    return range.firstJ() + point / stride;
  }

  /** The last chunks of a terrain may be narrower than their squares. */
  private boolean isInside(int point) {
    return i(point) <= range.lastI() && j(point) <= range.lastJ();
  }

  private Vertex vertex(int point) {
    Vertex known = vertices[point];
    if (known == null) {
      known =
          new Vertex(
              point,
              new Vector3d(terrain.x(i(point)), heights[point], terrain.z(j(point))),
              patch.normal(i(point), j(point), new Vector3d()),
              new double[terrain.layers().size()]);
      ground.weigh(i(point), j(point), heights[point], known.normal, known.weights);
      vertices[point] = known;
    }
    return known;
  }

  /** Gives each band its part of a triangle. */
  private void add(int a, int b, int c) {
    facing.set(vertex(a).normal).add(vertex(b).normal).add(vertex(c).normal);
    int axis =
        facing.y > STEEP_COSINE * facing.length()
            ? 1
            : Math.abs(facing.x) > Math.abs(facing.z) ? 0 : 2;
    if (bands[a] == bands[b] && bands[b] == bands[c]) {
      mesh(bands[a])
          .triangle(index(bands[a], axis, a), index(bands[a], axis, b), index(bands[a], axis, c));
    } else {
      cut(List.of(vertex(a), vertex(b), vertex(c)), axis);
    }
  }

  private void cut(List<Vertex> triangle, int axis) {
    int layers = terrain.layers().size();
    for (int layer = 0; layer < layers; layer++) {
      for (int secondary = 0; secondary < layers && isPresent(layer, triangle); secondary++) {
        for (int step = secondary == layer ? 0 : 1;
            step <= (secondary == layer ? 0 : Band.STEPS) && isPresent(secondary, triangle);
            step++) {
          int band = Band.index(layer, secondary, step);
          polygon(band, axis, partIn(band, triangle));
        }
      }
    }
  }

  private static boolean isPresent(int layer, List<Vertex> triangle) {
    return triangle.get(0).weights[layer]
            + triangle.get(1).weights[layer]
            + triangle.get(2).weights[layer]
        > 0;
  }

  private List<Vertex> partIn(int band, List<Vertex> triangle) {
    List<Band.HalfSpace> limits = bounds.get(band);
    if (limits == null) {
      limits = Band.of(band).bounds(terrain.layers().size());
      bounds.set(band, limits);
    }
    List<Vertex> part = triangle;
    for (int at = 0; at < limits.size() && !part.isEmpty(); at++) {
      part = clipped(part, limits.get(at));
    }
    return part;
  }

  /** Sutherland-Hodgman clipping, in the space of the weights. */
  private List<Vertex> clipped(List<Vertex> polygon, Band.HalfSpace bound) {
    int within = 0;
    for (int corner = 0; corner < polygon.size(); corner++) {
      within += bound.signedDistance(polygon.get(corner).weights) >= 0 ? 1 : 0;
    }
    if (within == 0 || within == polygon.size()) {
      return within == 0 ? List.of() : polygon;
    }
    List<Vertex> inside = new ArrayList<>();
    for (int corner = 0; corner < polygon.size(); corner++) {
      Vertex from = polygon.get(corner);
      Vertex to = polygon.get((corner + 1) % polygon.size());
      double here = bound.signedDistance(from.weights);
      double there = bound.signedDistance(to.weights);
      if (here >= 0) {
        inside.add(from);
      }
      if (here * there < 0) {
        inside.add(between(from, to, here / (here - there)));
      }
    }
    return inside;
  }

  private Vertex between(Vertex from, Vertex to, double t) {
    double[] weights = new double[from.weights.length];
    Arrays.setAll(
        weights, layer -> from.weights[layer] + (to.weights[layer] - from.weights[layer]) * t);
    Vector3d at = from.position.lerp(to.position, t, new Vector3d());
    long i = Math.round((terrain.i(at.x) - range.firstI()) * WELD_STEPS);
    long j = Math.round((terrain.j(at.z) - range.firstJ()) * WELD_STEPS);
    long weldKey =
        (j % WELD_STEPS * WELD_STEPS + i % WELD_STEPS) * POINTS
            + j / WELD_STEPS * stride
            + i / WELD_STEPS;
    return new Vertex(weldKey, at, from.normal.lerp(to.normal, t, new Vector3d()), weights);
  }

  private void polygon(int band, int axis, List<Vertex> corners) {
    for (int corner = 2; corner < corners.size(); corner++) {
      int a = index(band, axis, corners.getFirst());
      int b = index(band, axis, corners.get(corner - 1));
      int c = index(band, axis, corners.get(corner));
      if (a != b && b != c && c != a) {
        mesh(band).triangle(a, b, c);
      }
    }
  }

  /** For a grid point in its own band. */
  private int index(int band, int axis, int point) {
    if (lastIndices[point] == 0 || (lastIndices[point] & 3) != axis) {
      lastIndices[point] = (index(band, axis, vertex(point)) + 1) << 2 | axis;
    }
    return (lastIndices[point] >> 2) - 1;
  }

  /**
   * A vertex's index in its band's mesh, to which it is added if it is new. Its UVs are a planar
   * projection along an axis. Noise warps them and shades the vertex, which hides the texture's
   * repeats.
   */
  private int index(int band, int axis, Vertex vertex) {
    Vector3dc at = vertex.position;
    long key = (band * 3L + axis) * WELD_STEPS * WELD_STEPS * POINTS + vertex.weldKey;
    int index = indices.get(key);
    if (index < 0) {
      double u = (axis == 0 ? at.z() : at.x()) / UV_UNIT;
      double v = (axis == 1 ? at.z() : -at.y()) / UV_UNIT;
      double bend = Noise.at(at.x() / 28, at.z() / 28, 11);
      double patches = Noise.at(at.x() / 11.6, at.z() / 11.6, 12);
      index =
          mesh(band)
              .vertex(
                  at.sub(origin, new Vector3d()),
                  vertex.normal,
                  u + 0.5 * bend,
                  v + 0.15 * patches,
                  new Vector3d(Math.min(0.82 + 0.17 * bend + 0.12 * patches, 1)));
      indices.put(key, index);
    }
    return index;
  }
}
