package dev.diorama.editor.feature.terrain;

import dev.diorama.assets.column.LongIntMap;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.feature.recipe.GeneratedMeshes;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.feature.recipe.MeshBuilder;
import dev.diorama.editor.feature.recipe.Recipe;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Makes the mesh of one chunk, with a primitive for each layer in it. Triangles are cut where
 * layers meet, so every layer is an ordinary material. A chunk keeps all points of its border, and
 * so no crack opens beside it at any level of detail.
 */
final class ChunkMesher {

  /** A steeper triangle takes its texture from the side. */
  private static final double STEEP_COSINE = 0.62;

  /**
   * A vertex in the terrain's space.
   *
   * @param id the same for each triangle that has it
   * @param fade from 0 to 1, how far {@code layer} has faded to {@code rival}. On their edge, both
   *     have it
   */
  private record Vertex(
      long id, Vector3dc position, Vector3dc normal, int layer, int rival, double fade) {}

  private final Ground ground;
  private final Terrain terrain;
  private final GridRange range;
  private final int stride;
  private final Vector3dc origin;
  private final HeightPatch patch;
  private final float[] heights;
  private final byte[] layers;

  /** For each point, the next heaviest layer, and its weight over that of the heaviest. */
  private final byte[] rivals;

  private final float[] fades;
  private final BitSet kept = new BitSet();
  private final @Nullable Vertex[] vertices;
  private final List<MeshBuilder> meshes;
  private final LongIntMap indices = new LongIntMap(4096);

  static List<Recipe.Plan> plan(Draft draft, Ground ground) {
    Terrain terrain = ground.terrain();
    int side =
        Math.max(terrain.columns(), terrain.rows()) > Terrain.SMALL_GRID
            ? 2 * TileMap.SIDE
            : TileMap.SIDE;
    InputHash settings = InputHash.START.with(terrain, Terrain.COMPONENT.type(), draft.before());
    GeneratedMeshes out = new GeneratedMeshes(draft, GeneratedMeshes.dielectric("ground", 0.95));
    List<Recipe.Plan> plans = new ArrayList<>();
    new GridRange(0, 0, (terrain.columns() - 1) / side, (terrain.rows() - 1) / side)
        .forEach((column, row) -> {
          GridRange range =
              new GridRange(column * side, row * side, (column + 1) * side, (row + 1) * side)
                  .within(terrain.points());
          Bounds box =
              new Bounds(
                  terrain.x(range.firstI()),
                  0,
                  terrain.z(range.firstJ()),
                  terrain.x(range.lastI()),
                  0,
                  terrain.z(range.lastJ()));
          long id = (long) row << 16 | column;
          plans.add(
              new Recipe.Plan(
                  id,
                  settings.with(id).with(ground.hash(box)).with(ground.layersHash(box)).value(),
                  () -> {
                    ChunkMesher mesher = new ChunkMesher(ground, range, side);
                    return out.instance(
                        id, "chunk_" + column + "_" + row, mesher.origin, mesher.slots());
                  }));
        });
    return plans;
  }

  private ChunkMesher(Ground ground, GridRange range, int side) {
    this.ground = ground;
    this.range = range;
    terrain = ground.terrain();
    stride = side + 1;
    patch = new HeightPatch(ground, range);
    origin = new Vector3d(terrain.x(range.firstI()), 0, terrain.z(range.firstJ()));
    heights = new float[stride * stride];
    layers = new byte[heights.length];
    rivals = new byte[heights.length];
    fades = new float[heights.length];
    vertices = new Vertex[heights.length];
    meshes = terrain.layers().stream().map(_ -> new MeshBuilder()).toList();
    Vector3d normal = new Vector3d();
    double[] weights = new double[Layer.MOST];
    range.forEach((i, j) -> {
      int point = (j - range.firstJ()) * stride + i - range.firstI();
      heights[point] = patch.height(i, j);
      layers[point] =
          (byte) ground.weigh(i, j, heights[point], patch.normal(i, j, normal), weights);
      for (int layer = 0; layer < meshes.size(); layer++) {
        if (layer != layers[point] && weights[layer] > fades[point] * weights[layers[point]]) {
          rivals[point] = (byte) layer;
          fades[point] = (float) (weights[layer] / weights[layers[point]]);
        }
      }
      if (i == range.firstI() || j == range.firstJ() || i == range.lastI() || j == range.lastJ()) {
        kept.set(point);
      }
      keepIfLayersMeet(point, i > range.firstI() ? point - 1 : point);
      keepIfLayersMeet(point, j > range.firstJ() ? point - stride : point);
    });
  }

  private void keepIfLayersMeet(int point, int other) {
    if (layers[point] != layers[other]) {
      kept.set(point);
      kept.set(other);
    }
  }

  private List<GeneratedMeshes.Slot> slots() {
    new Rtin(stride - 1, heights, kept)
        .forEach(
            terrain.error(),
            (a, b, c) -> {
              if (isInside(a) && isInside(b) && isInside(c)) {
                add(a, b, c);
              }
            });
    return IntStream.range(0, meshes.size())
        .mapToObj(layer ->
            new GeneratedMeshes.Slot(meshes.get(layer), terrain.layers().get(layer).look()))
        .toList();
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
              layers[point],
              rivals[point],
              fades[point]);
      vertices[point] = known;
    }
    return known;
  }

  /** Marching triangles: each corner gets the part up to where its layer gives way. */
  private void add(int a, int b, int c) {
    Vector3d facing =
        new Vector3d(vertex(a).normal).add(vertex(b).normal).add(vertex(c).normal).normalize();
    int axis = facing.y > STEEP_COSINE ? 1 : Math.abs(facing.x) > Math.abs(facing.z) ? 0 : 2;
    if (layers[a] == layers[b] && layers[b] == layers[c]) {
      polygon(layers[a], axis, vertex(a), vertex(b), vertex(c));
    } else if (layers[a] == layers[b]) {
      cutOff(c, a, b, axis);
    } else if (layers[b] == layers[c]) {
      cutOff(a, b, c, axis);
    } else if (layers[c] == layers[a]) {
      cutOff(b, c, a, axis);
    } else {
      Vertex ab = crossing(a, b);
      Vertex bc = crossing(b, c);
      Vertex ca = crossing(c, a);
      polygon(layers[a], axis, vertex(a), ab, bc, ca);
      polygon(layers[b], axis, vertex(b), bc, ab);
      polygon(layers[c], axis, vertex(c), ca, bc);
    }
  }

  private void cutOff(int odd, int next, int last, int axis) {
    Vertex first = crossing(odd, next);
    Vertex second = crossing(last, odd);
    polygon(layers[odd], axis, vertex(odd), first, second);
    polygon(layers[next], axis, first, vertex(next), vertex(last), second);
  }

  /** Where the layers of an edge's ends weigh the same. */
  private Vertex crossing(int one, int other) {
    int from = Math.min(one, other);
    int to = Math.max(one, other);
    double before = lead(from, to);
    double after = lead(to, from);
    double t = Math.clamp(before / Math.max(before + after, 1e-9), 0.05, 0.95);
    return new Vertex(
        (long) to << 16 | from,
        vertex(from).position.lerp(vertex(to).position, t, new Vector3d()),
        vertex(from).normal.lerp(vertex(to).normal, t, new Vector3d()),
        layers[from],
        layers[to],
        1);
  }

  /** By how much a point's own layer outweighs that of another point there. */
  private double lead(int point, int other) {
    double[] weights = new double[Layer.MOST];
    return weights[ground.weigh(i(point), j(point), heights[point], vertex(point).normal, weights)]
        - weights[layers[other]];
  }

  private void polygon(int layer, int axis, Vertex... corners) {
    for (int corner = 2; corner < corners.length; corner++) {
      meshes
          .get(layer)
          .triangle(
              index(layer, axis, corners[0]),
              index(layer, axis, corners[corner - 1]),
              index(layer, axis, corners[corner]));
    }
  }

  /**
   * The texture is projected along an axis. Noise bends it and shades it, which hides its repeats.
   */
  private int index(int layer, int axis, Vertex vertex) {
    long key = (vertex.id * Layer.MOST + layer) * 3 + axis + 1;
    int index = indices.get(key);
    if (index < 0) {
      Vector3dc at = vertex.position;
      double repeat = terrain.layers().get(layer).repeat();
      double u = (axis == 0 ? at.z() : at.x()) / repeat;
      double v = (axis == 1 ? at.z() : -at.y()) / repeat;
      double x = at.x() / repeat;
      double z = at.z() / repeat;
      double bend = Noise.at(x / 7, z / 7, 11);
      double patches = Noise.at(x / 2.9, z / 2.9, 12);
      index =
          meshes
              .get(layer)
              .vertex(
                  at.sub(origin, new Vector3d()),
                  vertex.normal,
                  u + 0.5 * bend,
                  v + 0.15 * patches,
                  colour(layer, vertex).mul(Math.min(0.82 + 0.17 * bend + 0.12 * patches, 1)));
      indices.put(key, index);
    }
    return index;
  }

  private Vector3d colour(int layer, Vertex vertex) {
    Vector3d colour = new Vector3d(1);
    List<Layer> all = terrain.layers();
    return vertex.fade > 0
        ? colour.lerp(
            all.get(layer).fadeTo(all.get(layer == vertex.layer ? vertex.rival : vertex.layer)),
            vertex.fade)
        : colour;
  }
}
