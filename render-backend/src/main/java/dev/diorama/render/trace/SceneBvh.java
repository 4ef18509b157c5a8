package dev.diorama.render.trace;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.material.Material;
import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.scene.SceneContents;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.ShaderStruct;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * The two-level BVH: a {@link Blas} for each distinct mesh, and over them a top level (TLAS) whose
 * items are the GPU scene's own instance rows. An instance thus adds about 25 bytes. Workers build
 * it, so the thread that owns the device can go on drawing. A change rebuilds the top level, and
 * the BLAS of each new or deformed mesh.
 */
final class SceneBvh implements GpuResource {
  record TracedMesh(long nodes, long triangles, int firstPrimitive, boolean seeThrough)
      implements ShaderStruct {}

  record TracedPrimitive(
      int firstIndex, int firstVertex, int alphaMode, float transmission, float area)
      implements ShaderStruct {}

  /** A finished build, with each placed mesh's BLAS by its row. */
  record Build(SceneContents contents, Map<Integer, Blas> blases, WideBvh top) {}

  /** What is on the device. */
  record Tables(long nodes, long instanceOrder, long meshes, long primitives) {}

  private final Gpu gpu;
  private final GpuScene scene;
  private final GrowableBuffer nodes;
  private final GrowableBuffer order;
  private final GrowableBuffer meshes;
  private final GrowableBuffer primitives;
  private Map<List<Blas.Part>, Blas> uploaded = Map.of();
  private @Nullable CompletableFuture<Build> building;
  private long version;

  SceneBvh(Gpu gpu, GpuScene scene) {
    this.gpu = gpu;
    this.scene = scene;
    nodes = new GrowableBuffer(gpu);
    order = new GrowableBuffer(gpu);
    meshes = new GrowableBuffer(gpu);
    primitives = new GrowableBuffer(gpu);
  }

  /**
   * The build of the scene as it is now, if that ends within the timeout. The scene must be flushed
   * and posed. A build that the scene has outdated runs to its end first, so that edits do not pile
   * up work.
   */
  Optional<Build> await(Duration timeout) {
    if (building == null || (building.isDone() && version != scene.meshes().version())) {
      building = start(SceneContents.of(scene));
      version = scene.meshes().version();
    }
    try {
      return Optional.of(building.get(timeout.toNanos(), TimeUnit.NANOSECONDS))
          .filter(_ -> version == scene.meshes().version());
    } catch (TimeoutException _) {
      return Optional.empty();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof OutOfMemoryError
          ? new Refusal("There is not enough memory to trace this scene.", e)
          : new CompletionException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal("Tracing was interrupted.", e);
    }
  }

  /** It may submit. */
  Tables upload(Build build) {
    Map<List<Blas.Part>, Blas> used = new HashMap<>();
    SortedMap<Integer, SceneContents.PlacedMesh> placed = build.contents().meshes();
    build
        .blases()
        .forEach(
            (row, blas) -> used.put(Blas.Part.of(Objects.requireNonNull(placed.get(row))), blas));
    Set<Blas> kept = Set.copyOf(used.values());
    uploaded.values().stream().filter(blas -> !kept.contains(blas)).forEach(gpu.timeline()::retire);
    uploaded = used;
    kept.forEach(blas -> blas.upload(gpu));

    int primitiveRows =
        placed.values().stream()
            .mapToInt(mesh -> mesh.firstPrimitive() + mesh.primitives().size())
            .max()
            .orElse(0);
    var meshTable =
        new ArrayList<>(
            Collections.nCopies(
                placed.isEmpty() ? 1 : placed.lastKey() + 1, new TracedMesh(0, 0, 0, false)));
    var primitiveTable =
        new ArrayList<>(Collections.nCopies(primitiveRows + 1, new TracedPrimitive(0, 0, 0, 0, 0)));
    placed.forEach((row, mesh) -> {
      Blas blas = Objects.requireNonNull(build.blases().get(row));
      meshTable.set(
          row,
          new TracedMesh(
              blas.nodes(),
              blas.triangles(),
              mesh.firstPrimitive(),
              mesh.primitives().stream()
                  .anyMatch(primitive -> isSeeThrough(primitive.material()))));
      for (int i = 0; i < mesh.primitives().size(); i++) {
        primitiveTable.set(
            mesh.firstPrimitive() + i, entryOf(mesh.primitives().get(i), blas.area(i)));
      }
    });
    int[] items = build.top().order();

    return new Tables(
        nodes.fill(build.top().nodes()).address(),
        order.fill(items.length == 0 ? new int[1] : items).address(),
        meshes.fill(meshTable).address(),
        primitives.fill(primitiveTable).address());
  }

  static boolean isSeeThrough(Material material) {
    return material.usesAlpha() || transmission(material) > 0;
  }

  @Override
  public void close() {
    uploaded.values().forEach(gpu.timeline()::retire);
    List.of(nodes, order, meshes, primitives).forEach(GrowableBuffer::close);
  }

  private static float transmission(Material material) {
    return material.unlit()
        ? 0
        : material.layers().transmission() * Math.clamp(1 - material.metallic(), 0, 1);
  }

  private static TracedPrimitive entryOf(SceneContents.StoredPrimitive primitive, float area) {
    Material material = primitive.material();
    int alphaMode =
        switch (material.alphaMode()) {
          case OPAQUE -> 0;
          case MASK -> 1;
          case BLEND -> 2;
        };
    return new TracedPrimitive(
        primitive.firstIndex(), primitive.firstVertex(), alphaMode, transmission(material), area);
  }

  private CompletableFuture<Build> start(SceneContents contents) {
    Map<List<Blas.Part>, Blas> known = new ConcurrentHashMap<>();
    Map<List<Blas.Part>, SceneContents.PlacedMesh> wanted = new HashMap<>();
    for (SceneContents.PlacedMesh mesh : contents.meshes().values()) {
      List<Blas.Part> parts = Blas.Part.of(mesh);
      Blas blas = uploaded.get(parts);
      if (blas == null || mesh.deformed()) {
        wanted.put(parts, mesh);
      } else {
        known.put(parts, blas);
      }
    }
    Map<List<Blas.Part>, List<float[]>> corners =
        TriangleReadback.of(gpu, scene.geometry(), wanted);
    return CompletableFuture.supplyAsync(
        () -> {
          corners.entrySet().parallelStream()
              .forEach(
                  entry -> known.put(entry.getKey(), new Blas(entry.getKey(), entry.getValue())));
          Map<Integer, Blas> blases = new HashMap<>();
          contents
              .meshes()
              .forEach((row, mesh) ->
                  blases.put(row, Objects.requireNonNull(known.get(Blas.Part.of(mesh)))));
          return new Build(contents, blases, topLevel(contents, blases));
        },
        Thread.ofPlatform().name("bvh").daemon()::start);
  }

  /** An instance that is scaled flat has no inverse to take rays into its mesh, and is left out. */
  private static WideBvh topLevel(SceneContents contents, Map<Integer, Blas> blases) {
    IntList nodes = new IntList();
    float[] boxes = new float[6 * contents.meshOfNode().length];
    Matrix4x3f world = new Matrix4x3f();
    Vector3f min = new Vector3f();
    Vector3f max = new Vector3f();
    for (int node = 0; node < contents.meshOfNode().length; node++) {
      Blas blas = blases.get(contents.meshOfNode()[node]);
      if (blas != null
          && !blas.isEmpty()
          && Float.isFinite(1 / contents.world(node, world).determinant())) {
        world.transformAab(blas.min, blas.max, min, max);
        for (int axis = 0; axis < 3; axis++) {
          boxes[6 * nodes.size() + axis] = min.get(axis);
          boxes[6 * nodes.size() + 3 + axis] = max.get(axis);
        }
        if (min.isFinite() && max.isFinite()) {
          nodes.add(node);
        }
      }
    }
    WideBvh tree = WideBvh.of(Arrays.copyOf(boxes, 6 * nodes.size()));
    Arrays.setAll(tree.order(), i -> nodes.get(tree.order()[i]));
    return tree;
  }
}
