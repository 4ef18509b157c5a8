package dev.diorama.render.scene;

import dev.diorama.assets.material.Material;
import dev.diorama.render.api.MeshHandle;
import dev.diorama.render.api.RenderPrimitive;
import dev.diorama.render.api.TextureHandle;
import dev.diorama.render.scene.GeometryStore.Allocation;
import dev.diorama.render.scene.RangeAllocator.Range;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.ScalarLayout;
import dev.diorama.render.vk.ShaderStruct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.joml.Vector3fc;

/** The mesh and primitive tables, with a count of what is placed. */
public final class MeshTable implements GpuResource {
  /** The slot of the empty mesh, which an all-zero instance refers to. */
  static final int NONE = 0;

  static final int LAYERS = RenderLayer.values().length;

  record MeshEntry(
      Vector3fc centre, Vector3fc extent, int firstPrimitive, int opaqueCount, int primitiveCount)
      implements ShaderStruct {}

  private static final int BOX = ScalarLayout.of(MeshEntry.class).offset("centre");

  private static final class Mesh {
    final List<RenderPrimitive> sources;
    final List<DrawBatches.Key> batches;
    final Range range;
    final int[] materialRows;
    final int[] batchSlots;
    final List<Material> materials = new ArrayList<>();
    final int[] primitivesPerLayer = new int[LAYERS];
    final long triangles;
    int instanceCount;
    Aabb box = Aabb.ORIGIN;
    boolean isDeformed;

    Mesh(List<RenderPrimitive> sources, List<DrawBatches.Key> batches, Range range) {
      this.sources = sources;
      this.batches = batches;
      this.range = range;
      materialRows = new int[range.count()];
      batchSlots = new int[range.count()];
      triangles =
          batches.stream()
              .filter(batch -> batch.state().layer() == RenderLayer.OPAQUE)
              .mapToLong(batch -> batch.geometry().indices().count() / 3)
              .sum();
      batches.forEach(batch -> primitivesPerLayer[batch.state().layer().index()]++);
    }
  }

  private final BindlessTextures textures;
  private final GeometryStore geometry;
  private final DrawBatches batches;
  private final GpuTable meshTable;
  private final GpuTable primitiveTable;
  private final MaterialTable materials;
  private final SlotMap<Mesh> slots = new SlotMap<>();
  private final RangeAllocator primitiveRanges = new RangeAllocator();
  private BitSet posed = new BitSet();
  private long placedPrimitives;
  private long placedTriangles;
  private int maxPrimitives;
  private long version;

  MeshTable(Gpu gpu, BindlessTextures textures, GeometryStore geometry, DrawBatches batches) {
    this.textures = textures;
    this.geometry = geometry;
    this.batches = batches;
    meshTable = new GpuTable(gpu, MeshEntry.class);
    primitiveTable = new GpuTable(gpu, PrimitiveEntry.class);
    materials = new MaterialTable(gpu, textures);
    add(List.of());
  }

  public MeshHandle add(List<RenderPrimitive> given) {
    List<RenderPrimitive> primitives =
        given.stream()
            .filter(primitive -> geometry.get(primitive.geometry()).indices().count() > 0)
            .sorted(Comparator.comparing(primitive -> batchOf(primitive).state().layer()))
            .toList();
    Mesh mesh =
        new Mesh(
            List.copyOf(given),
            primitives.stream().map(this::batchOf).toList(),
            primitiveRanges.allocate(primitives.size()));
    for (int i = 0; i < primitives.size(); i++) {
      DrawBatches.Key batch = mesh.batches.get(i);
      mesh.materialRows[i] = materials.retain(primitives.get(i));
      mesh.materials.add(primitives.get(i).material());
      mesh.batchSlots[i] = batches.retain(batch);
      primitiveTable.set(
          mesh.range.first() + i,
          PrimitiveEntry.of(
              primitives.get(i),
              batch.geometry(),
              mesh.materialRows[i],
              mesh.batchSlots[i],
              textures));
    }
    int slot = slots.add(mesh);
    write(
        slot,
        mesh.batches.stream()
            .map(batch -> batch.geometry().box())
            .reduce(Aabb::union)
            .orElse(Aabb.ORIGIN));
    maxPrimitives = Math.max(maxPrimitives, primitives.size());
    return new MeshHandle(slot, slots.generation(slot));
  }

  public void free(MeshHandle handle) {
    Mesh mesh = slots.get(slotOf(handle));
    if (mesh.instanceCount > 0) {
      throw new IllegalStateException(handle + " is still placed");
    }
    mesh.batches.forEach(batches::release);
    Arrays.stream(mesh.materialRows).forEach(materials::release);
    IntStream.range(mesh.range.first(), mesh.range.end()).forEach(primitiveTable::discard);
    primitiveRanges.free(mesh.range);
    meshTable.discard(handle.slot());
    slots.remove(handle.slot());
  }

  /** How many primitives would be drawn if nothing were culled. */
  public long placedPrimitives() {
    return placedPrimitives;
  }

  /** How many opaque or masked triangles would be drawn if nothing were culled or simplified. */
  public long placedTriangles() {
    return placedTriangles;
  }

  /** No mesh has more primitives than this. */
  public int maxPrimitives() {
    return maxPrimitives;
  }

  /** It changes whenever a node is placed or cleared, or a mesh is added or posed. */
  public long version() {
    return version;
  }

  SortedMap<Integer, SceneContents.PlacedMesh> placed() {
    SortedMap<Integer, SceneContents.PlacedMesh> placed = new TreeMap<>();
    for (int slot = NONE + 1; slot < end(); slot++) {
      Mesh mesh = slots.find(slot);
      if (mesh != null && mesh.instanceCount > 0) {
        var primitives =
            IntStream.range(0, mesh.batches.size())
                .mapToObj(i ->
                    SceneContents.StoredPrimitive.of(
                        mesh.batches.get(i).geometry(), mesh.materials.get(i)));
        placed.put(
            slot,
            new SceneContents.PlacedMesh(mesh.range.first(), primitives.toList(), mesh.isDeformed));
      }
    }
    return placed;
  }

  /** The primitives as they were given. */
  List<RenderPrimitive> sources(MeshHandle handle) {
    return slots.get(slotOf(handle)).sources;
  }

  /** Updates a skinned mesh's bounds from those of its deformed geometries. */
  void setBounds(MeshHandle handle, Function<Allocation, Aabb> boxOf) {
    Mesh mesh = slots.get(slotOf(handle));
    Aabb all = Aabb.ORIGIN;
    for (int i = 0; i < mesh.batchSlots.length; i++) {
      Aabb box = boxOf.apply(mesh.batches.get(i).geometry());
      batches.setBounds(mesh.batchSlots[i], box);
      all = i == 0 ? box : all.union(box);
    }
    mesh.box = all;
    meshTable.setBox(handle.slot(), BOX, all);
  }

  /** Notes that a skinned mesh has a new pose. Its bounds follow before the next flush. */
  void markPosed(MeshHandle handle) {
    slots.get(slotOf(handle)).isDeformed = true;
    posed.set(handle.slot());
    version++;
  }

  /** Whether it has been given a pose since the last {@link #takePosed}. */
  boolean isPosed(int slot) {
    return posed.get(slot);
  }

  /** The slots of the meshes that have been given a pose since the last call. */
  BitSet takePosed() {
    BitSet taken = posed;
    posed = new BitSet();
    return taken;
  }

  int slotOf(MeshHandle handle) {
    slots.get(handle.slot(), handle.generation());
    return handle.slot();
  }

  /** One past the highest slot. */
  int end() {
    return slots.end();
  }

  Aabb box(int slot) {
    return slots.get(slot).box;
  }

  /** Whether its bounds change with a pose. */
  boolean isDeformed(int slot) {
    return slots.get(slot).isDeformed;
  }

  /** Adds a mesh's primitives to the count of each layer, and returns how many it has. */
  int addPrimitives(int slot, int[] primitivesPerLayer) {
    Mesh mesh = slots.get(slot);
    for (int layer = 0; layer < LAYERS; layer++) {
      primitivesPerLayer[layer] += mesh.primitivesPerLayer[layer];
    }
    return mesh.range.count();
  }

  /** Visits each texture of each mesh, with the mesh's slot. */
  void forEachTexture(ObjIntConsumer<TextureHandle> action) {
    for (int slot = 0; slot < end(); slot++) {
      Mesh mesh = slots.find(slot);
      for (RenderPrimitive primitive : mesh == null ? List.<RenderPrimitive>of() : mesh.sources) {
        for (TextureHandle texture : primitive.textures().values()) {
          action.accept(texture, slot);
        }
      }
    }
  }

  void countInstances(int slot, int change) {
    Mesh mesh = slots.get(slot);
    version++;
    mesh.instanceCount += change;
    placedTriangles += change * mesh.triangles;
    placedPrimitives += (long) change * mesh.range.count();
  }

  void flush() {
    meshTable.flush();
    primitiveTable.flush();
    materials.flush();
  }

  long meshAddress() {
    return meshTable.address();
  }

  long materialAddress() {
    return materials.address();
  }

  long primitiveAddress() {
    return primitiveTable.address();
  }

  @Override
  public void close() {
    meshTable.close();
    primitiveTable.close();
    materials.close();
  }

  private void write(int slot, Aabb box) {
    Mesh mesh = slots.get(slot);
    mesh.box = box;
    version++;
    meshTable.set(
        slot,
        new MeshEntry(
            mesh.box.centre(),
            mesh.box.extent(),
            mesh.range.first(),
            mesh.primitivesPerLayer[RenderLayer.OPAQUE.index()],
            mesh.range.count()));
  }

  private DrawBatches.Key batchOf(RenderPrimitive primitive) {
    Allocation stored = geometry.get(primitive.geometry());
    var material = primitive.material();
    return new DrawBatches.Key(
        new DrawState(
            material.alphaMode(),
            stored.topology(),
            stored.allAttributes(),
            ShaderVariant.of(material),
            material.doubleSided()),
        stored);
  }
}
