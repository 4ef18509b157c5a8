package dev.diorama.render.scene;

import dev.diorama.assets.mesh.Geometry.Topology;
import dev.diorama.render.MeshHandle;
import dev.diorama.render.Surface;
import dev.diorama.render.TextureHandle;
import dev.diorama.render.scene.GeometryStore.Stored;
import dev.diorama.render.scene.Ranges.Range;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.Resource;
import dev.diorama.render.vk.Struct;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.joml.Vector3fc;
import org.joml.Vector4i;
import org.joml.Vector4ic;

/** The scene's meshes and their parts, and a count of how many parts of each layer are placed. */
public final class Meshes implements Resource {
  /** The slot of the mesh without parts, which a row of zeros names. */
  static final int NONE = 0;

  static final int LAYERS = Layer.values().length;

  record MeshEntry(
      Vector3fc centre, Vector3fc extent, int firstPart, Vector4ic layerEnds, boolean onlyFaces)
      implements Struct {}

  private static final class Mesh {
    final List<Surface> surfaces;
    final List<Batches.Key> batches;
    final Range parts;
    final int[] details;
    final int[] partsPerLayer = new int[LAYERS];
    final long triangles;
    int placements;
    Box box = Box.ORIGIN;
    boolean bends;

    Mesh(List<Surface> surfaces, List<Batches.Key> batches, Range parts) {
      this.surfaces = surfaces;
      this.batches = batches;
      this.parts = parts;
      details = new int[parts.count()];
      triangles =
          batches.stream()
              .filter(batch -> batch.state().maySpeckle())
              .mapToLong(batch -> batch.geometry().indices().count() / 3)
              .sum();
      batches.forEach(batch -> partsPerLayer[batch.state().layer().index()]++);
    }
  }

  private final TextureTable textures;
  private final GeometryStore geometry;
  private final Batches batches;
  private final Table meshTable;
  private final Table partTable;
  private final Details details;
  private final Slots<Mesh> slots = new Slots<>();
  private final Ranges partRanges = new Ranges();
  private final long[] placedParts = new long[LAYERS];
  private long placedTriangles;
  private int mostParts;

  Meshes(Gpu gpu, TextureTable textures, GeometryStore geometry, Batches batches) {
    this.textures = textures;
    this.geometry = geometry;
    this.batches = batches;
    meshTable = new Table(gpu, MeshEntry.class);
    partTable = new Table(gpu, PartEntry.class);
    details = new Details(gpu, textures);
    add(List.of());
  }

  public MeshHandle add(List<Surface> given) {
    List<Surface> parts =
        given.stream()
            .filter(part -> geometry.get(part.geometry()).indices().count() > 0)
            .sorted(Comparator.comparing(part -> batchOf(part).state().layer()))
            .toList();
    Mesh mesh =
        new Mesh(
            List.copyOf(given),
            parts.stream().map(this::batchOf).toList(),
            partRanges.take(parts.size()));
    for (int i = 0; i < parts.size(); i++) {
      Batches.Key batch = mesh.batches.get(i);
      mesh.details[i] = details.retain(parts.get(i));
      partTable.set(
          mesh.parts.first() + i,
          PartEntry.of(
              parts.get(i), batch.geometry(), mesh.details[i], batches.retain(batch), textures));
    }
    int slot = slots.add(mesh);
    write(slot, Stored::box);
    mostParts = Math.max(mostParts, parts.size());
    return new MeshHandle(slot, slots.generation(slot));
  }

  public void free(MeshHandle handle) {
    Mesh mesh = slots.get(slotOf(handle));
    if (mesh.placements > 0) {
      throw new IllegalStateException(handle + " is still placed");
    }
    mesh.batches.forEach(batches::release);
    Arrays.stream(mesh.details).forEach(details::release);
    IntStream.range(mesh.parts.first(), mesh.parts.end()).forEach(partTable::discard);
    partRanges.give(mesh.parts);
    meshTable.discard(handle.slot());
    slots.remove(handle.slot());
  }

  /** How many parts the layer would draw if nothing were culled. */
  public long placedParts(Layer layer) {
    return placedParts[layer.index()];
  }

  /** How many opaque or masked triangles would be drawn if nothing were culled or simplified. */
  public long placedTriangles() {
    return placedTriangles;
  }

  /** No mesh has more parts than this. */
  public int mostParts() {
    return mostParts;
  }

  /** The parts as they were given. */
  List<Surface> surfaces(MeshHandle handle) {
    return slots.get(slotOf(handle)).surfaces;
  }

  /** Takes the boxes that a mesh's own geometries have, now that their vertices have moved. */
  void reshape(MeshHandle handle, Map<Stored, Box> boxes) {
    Function<Stored, Box> boxOf = stored -> Objects.requireNonNull(boxes.get(stored));
    write(slotOf(handle), boxOf);
    slots.get(handle.slot()).bends = true;
    for (Batches.Key batch : slots.get(handle.slot()).batches) {
      batches.recentre(batch, boxOf.apply(batch.geometry()).centre());
    }
  }

  int slotOf(MeshHandle handle) {
    slots.get(handle.slot(), handle.generation());
    return handle.slot();
  }

  /** One past the highest slot. */
  int end() {
    return slots.end();
  }

  Box box(int slot) {
    return slots.get(slot).box;
  }

  /** Whether its box has been {@link #reshape}d, and so may be again. */
  boolean bends(int slot) {
    return slots.get(slot).bends;
  }

  void addParts(int slot, int[] partsPerLayer) {
    int[] own = slots.get(slot).partsPerLayer;
    for (int layer = 0; layer < LAYERS; layer++) {
      partsPerLayer[layer] += own[layer];
    }
  }

  /** Visits each texture of each mesh, with the mesh's slot. */
  void forEachTexture(ObjIntConsumer<TextureHandle> action) {
    for (int slot = 0; slot < end(); slot++) {
      Mesh mesh = slots.find(slot);
      for (Surface part : mesh == null ? List.<Surface>of() : mesh.surfaces) {
        for (TextureHandle texture : part.textures().values()) {
          action.accept(texture, slot);
        }
      }
    }
  }

  void countPlacements(int slot, int change) {
    Mesh mesh = slots.get(slot);
    mesh.placements += change;
    placedTriangles += change * mesh.triangles;
    for (int layer = 0; layer < LAYERS; layer++) {
      placedParts[layer] += (long) change * mesh.partsPerLayer[layer];
    }
  }

  void flush() {
    meshTable.flush();
    partTable.flush();
    details.flush();
  }

  long meshAddress() {
    return meshTable.address();
  }

  long detailAddress() {
    return details.address();
  }

  long partAddress() {
    return partTable.address();
  }

  @Override
  public void close() {
    meshTable.close();
    partTable.close();
    details.close();
  }

  private void write(int slot, Function<Stored, Box> boxOf) {
    Mesh mesh = slots.get(slot);
    Box box =
        mesh.batches.stream()
            .map(b -> boxOf.apply(b.geometry()))
            .reduce(Box::union)
            .orElse(Box.ORIGIN);
    mesh.box = box;
    int[] layerEnds = mesh.partsPerLayer.clone();
    Arrays.parallelPrefix(layerEnds, Integer::sum);
    meshTable.set(
        slot,
        new MeshEntry(
            box.centre(),
            box.extent(),
            mesh.parts.first(),
            new Vector4i(layerEnds),
            mesh.batches.stream()
                .allMatch(batch -> batch.geometry().topology() == Topology.TRIANGLES)));
  }

  private Batches.Key batchOf(Surface part) {
    Stored stored = geometry.get(part.geometry());
    var material = part.material();
    return new Batches.Key(
        new DrawState(
            material.alphaMode(),
            stored.topology(),
            stored.rich(),
            Finish.of(material),
            material.doubleSided()),
        stored);
  }
}
