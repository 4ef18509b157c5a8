package dev.diorama.render.scene;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Lod;
import dev.diorama.render.api.GeometryHandle;
import dev.diorama.render.scene.RangeAllocator.Range;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The geometry pool: all of a scene's geometry, in one vertex buffer and one index buffer. Equal
 * geometry is stored once.
 */
public final class GeometryStore implements GpuResource {
  /**
   * Geometry in the buffers.
   *
   * @param contentKey made from the contents alone, so that it orders draws the same way every time
   * @param allAttributes whether it has colours or a second UV set, or lacks normals
   */
  record Allocation(
      String contentKey,
      Geometry.Topology topology,
      boolean hasNormals,
      boolean allAttributes,
      Aabb box,
      Range vertices,
      Range indices) {}

  /** An LOD's indices. */
  record LodRange(Range indices, float error) {}

  /** An allocation, with its references and what is freed along with it. */
  private static final class Entry {
    final Allocation allocation;

    /** For a deformed copy, the geometry whose indices it uses. */
    final @Nullable Allocation original;

    /** The coarser LODs. A deformed copy has none, since its vertices move. */
    List<LodRange> lods = List.of();

    int refCount;

    Entry(Allocation allocation, @Nullable Allocation original) {
      this.allocation = allocation;
      this.original = original;
    }
  }

  private final Gpu gpu;
  private final GrowableBuffer vertices;
  private final GrowableBuffer indices;
  private final RangeAllocator vertexRanges = new RangeAllocator();
  private final RangeAllocator indexRanges = new RangeAllocator();
  private final Map<String, Entry> byContentKey = new HashMap<>();
  private final SlotMap<Allocation> handles = new SlotMap<>();
  private long copiesMade;

  GeometryStore(Gpu gpu) {
    this.gpu = gpu;
    vertices = new GrowableBuffer(gpu);
    indices = new GrowableBuffer(gpu);
  }

  public GeometryHandle add(Geometry geometry) {
    Blob packed = VertexFormat.pack(geometry);
    boolean hasNormals = geometry.normals() != null;
    boolean allAttributes = !hasNormals || geometry.colors() != null || geometry.uv1() != null;
    String contentKey =
        packed.hash() + geometry.topology() + geometry.vertexCount() + hasNormals + allAttributes;
    Entry entry = byContentKey.get(contentKey);
    if (entry == null) {
      var allocation =
          new Allocation(
              contentKey,
              geometry.topology(),
              hasNormals,
              allAttributes,
              Aabb.around(geometry.positions()),
              vertexRanges.allocate(geometry.vertexCount()),
              indexRanges.allocate(geometry.indices().length));
      upload(packed, allocation);
      entry = new Entry(allocation, null);
      byContentKey.put(contentKey, entry);
    }
    return handle(entry.allocation);
  }

  /** Allocates a deformed copy: the same indices, and vertices that a shader must fill. */
  GeometryHandle addCopy(Allocation of) {
    vertices.extend(
        (long) VertexFormat.BYTES * ((long) vertexRanges.end() + of.vertices().count()));
    Allocation copy =
        new Allocation(
            of.contentKey() + "#" + copiesMade++,
            of.topology(),
            of.hasNormals(),
            of.allAttributes(),
            of.box(),
            vertexRanges.allocate(of.vertices().count()),
            of.indices());
    retain(of);
    byContentKey.put(copy.contentKey(), new Entry(copy, of));
    return handle(copy);
  }

  /** Gives geometry its LODs, unless equal geometry has them, and says whether it did. */
  boolean setLods(GeometryHandle handle, List<Lod> given) {
    Allocation allocation = get(handle);
    if (given.isEmpty() || !entryOf(allocation).lods.isEmpty()) {
      return false;
    }
    int[] all = given.stream().flatMapToInt(lod -> Arrays.stream(lod.indices())).toArray();
    if (given.size() > Lod.MAX_LEVELS
        || Arrays.stream(all).anyMatch(i -> i < 0 || i >= allocation.vertices().count())) {
      throw new IllegalArgumentException("these are not levels of " + handle);
    }
    indices.extend(4L * ((long) indexRanges.end() + all.length));
    GpuBuffer staging = gpu.stagingBuffer(4L * all.length);
    staging.mapped().copyFrom(MemorySegment.ofArray(all));
    List<LodRange> placed = new ArrayList<>();
    long from = 0;
    for (Lod lod : given) {
      Range range = indexRanges.allocate(lod.indices().length);
      gpu.commands().copy(staging, from, indices(), 4L * range.first(), 4L * range.count());
      from += 4L * range.count();
      placed.add(new LodRange(range, lod.error()));
    }
    entryOf(allocation).lods = placed;
    return true;
  }

  /** From the finest, which is the geometry itself. */
  List<LodRange> lodsOf(Allocation allocation) {
    List<LodRange> all = new ArrayList<>(entryOf(allocation).lods);
    all.addFirst(new LodRange(allocation.indices(), 0));
    return all;
  }

  public void free(GeometryHandle handle) {
    release(get(handle));
    handles.remove(handle.slot());
  }

  public GpuBuffer vertices() {
    return vertices.current();
  }

  public GpuBuffer indices() {
    return indices.current();
  }

  Allocation get(GeometryHandle handle) {
    return handles.get(handle.slot(), handle.generation());
  }

  void retain(Allocation allocation) {
    entryOf(allocation).refCount++;
  }

  void release(Allocation allocation) {
    Entry entry = entryOf(allocation);
    if (--entry.refCount > 0) {
      return;
    }
    retire(vertexRanges, allocation.vertices(), vertices(), VertexFormat.BYTES);
    if (entry.original == null) {
      lodsOf(allocation)
          .forEach(lod -> retire(indexRanges, lod.indices(), indices(), Integer.BYTES));
    } else {
      release(entry.original);
    }
    byContentKey.remove(allocation.contentKey());
  }

  @Override
  public void close() {
    vertices.close();
    indices.close();
  }

  private Entry entryOf(Allocation allocation) {
    return Objects.requireNonNull(byContentKey.get(allocation.contentKey()));
  }

  private GeometryHandle handle(Allocation allocation) {
    retain(allocation);
    int slot = handles.add(allocation);
    return new GeometryHandle(slot, handles.generation(slot));
  }

  private void upload(Blob packed, Allocation allocation) {
    long stride = VertexFormat.BYTES;
    long vertexBytes = stride * allocation.vertices().count();
    try {
      vertices.extend(stride * vertexRanges.end());
      indices.extend(4L * indexRanges.end());
      if (allocation.indices().count() == 0) {
        return;
      }
      GpuBuffer staging = gpu.stagingBuffer(packed.size());
      staging.mapped().copyFrom(MemorySegment.ofBuffer(packed.buffer()));
      gpu.commands()
          .copy(staging, 0, vertices(), stride * allocation.vertices().first(), vertexBytes);
      gpu.commands()
          .copy(
              staging,
              vertexBytes,
              indices(),
              4L * allocation.indices().first(),
              packed.size() - vertexBytes);
    } catch (Refusal e) {
      vertexRanges.free(allocation.vertices());
      indexRanges.free(allocation.indices());
      throw e;
    }
  }

  /** Frees a range of a buffer once the frames that may read it have run. */
  private void retire(RangeAllocator allocator, Range range, GpuBuffer buffer, long stride) {
    gpu.poison().fill(buffer, stride * range.first(), stride * range.count());
    gpu.timeline().retire(() -> allocator.free(range));
  }
}
