package dev.diorama.render.scene;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Lod;
import dev.diorama.render.GeometryHandle;
import dev.diorama.render.scene.Ranges.Range;
import dev.diorama.render.vk.Buffer;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GrowingBuffer;
import dev.diorama.render.vk.Resource;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All of a scene's geometry, in one vertex buffer and one index buffer. Equal ones are shared. */
public final class GeometryStore implements Resource {
  /**
   * Geometry in the buffers.
   *
   * @param name made from the contents alone, so that it orders draws the same way every time
   * @param rich whether it has colours or a second UV set, or lacks normals
   */
  record Stored(
      String name,
      Geometry.Topology topology,
      boolean hasNormals,
      boolean rich,
      Box box,
      Range vertices,
      Range indices) {}

  /** A detail level in the index buffer. */
  record Coarse(Range indices, float error) {}

  private final Gpu gpu;
  private final GrowingBuffer vertices;
  private final GrowingBuffer indices;
  private final Ranges vertexRanges = new Ranges();
  private final Ranges indexRanges = new Ranges();
  private final Map<String, Stored> byName = new HashMap<>();
  private final Map<String, Integer> users = new HashMap<>();
  private final Slots<Stored> handles = new Slots<>();

  /** By the name of a copy, the geometry whose indices it uses. */
  private final Map<String, Stored> originals = new HashMap<>();

  /** By name. A copy has none, since its vertices move. */
  private final Map<String, List<Coarse>> levels = new HashMap<>();

  private long copiesMade;

  GeometryStore(Gpu gpu) {
    this.gpu = gpu;
    vertices = new GrowingBuffer(gpu);
    indices = new GrowingBuffer(gpu);
  }

  public GeometryHandle add(Geometry geometry) {
    Blob packed = Vertices.pack(geometry);
    boolean hasNormals = geometry.normals() != null;
    boolean rich = !hasNormals || geometry.colors() != null || geometry.uv1() != null;
    String name = packed.hash() + geometry.topology() + geometry.vertexCount() + hasNormals + rich;
    Stored stored =
        byName.computeIfAbsent(
            name,
            _ ->
                upload(
                    packed,
                    new Stored(
                        name,
                        geometry.topology(),
                        hasNormals,
                        rich,
                        Box.around(geometry.positions()),
                        vertexRanges.take(geometry.vertexCount()),
                        indexRanges.take(geometry.indices().length))));
    return handle(stored);
  }

  /** Room for other vertices under the same indices, which a shader must fill. */
  GeometryHandle addCopy(Stored of) {
    vertices.extend(
        (long) Vertices.FORMAT.stride() * ((long) vertexRanges.end() + of.vertices().count()));
    Stored copy =
        new Stored(
            of.name() + "#" + copiesMade++,
            of.topology(),
            of.hasNormals(),
            of.rich(),
            of.box(),
            vertexRanges.take(of.vertices().count()),
            of.indices());
    retain(of);
    originals.put(copy.name(), of);
    return handle(copy);
  }

  /** Gives geometry its detail levels, unless its equal has them, and says whether it did. */
  boolean simplify(GeometryHandle handle, List<Lod> given) {
    Stored stored = get(handle);
    if (given.isEmpty() || levels.containsKey(stored.name())) {
      return false;
    }
    int[] all = given.stream().flatMapToInt(level -> Arrays.stream(level.indices())).toArray();
    if (given.size() > Lod.MOST
        || Arrays.stream(all).anyMatch(i -> i < 0 || i >= stored.vertices().count())) {
      throw new IllegalArgumentException("these are not levels of " + handle);
    }
    indices.extend(4L * ((long) indexRanges.end() + all.length));
    Buffer staging = gpu.stage(4L * all.length);
    staging.mapped().copyFrom(MemorySegment.ofArray(all));
    List<Coarse> placed = new ArrayList<>();
    long from = 0;
    for (Lod level : given) {
      Range range = indexRanges.take(level.indices().length);
      gpu.commands().copy(staging, from, indices(), 4L * range.first(), 4L * range.count());
      from += 4L * range.count();
      placed.add(new Coarse(range, level.error()));
    }
    levels.put(stored.name(), placed);
    return true;
  }

  /** From the finest, which is the geometry itself. */
  List<Coarse> levelsOf(Stored stored) {
    List<Coarse> all = new ArrayList<>(levels.getOrDefault(stored.name(), List.of()));
    all.addFirst(new Coarse(stored.indices(), 0));
    return all;
  }

  public void free(GeometryHandle handle) {
    release(get(handle));
    handles.remove(handle.slot());
  }

  public Buffer vertices() {
    return vertices.current();
  }

  public Buffer indices() {
    return indices.current();
  }

  Stored get(GeometryHandle handle) {
    return handles.get(handle.slot(), handle.generation());
  }

  void retain(Stored stored) {
    users.merge(stored.name(), 1, Integer::sum);
  }

  void release(Stored stored) {
    if (users.computeIfPresent(stored.name(), (_, count) -> count == 1 ? null : count - 1)
        == null) {
      byName.remove(stored.name());
      Stored original = originals.remove(stored.name());
      retire(vertexRanges, stored.vertices(), vertices(), Vertices.FORMAT.stride());
      if (original == null) {
        levelsOf(stored)
            .forEach(level -> retire(indexRanges, level.indices(), indices(), Integer.BYTES));
        levels.remove(stored.name());
      } else {
        release(original);
      }
    }
  }

  @Override
  public void close() {
    vertices.close();
    indices.close();
  }

  private GeometryHandle handle(Stored stored) {
    retain(stored);
    int slot = handles.add(stored);
    return new GeometryHandle(slot, handles.generation(slot));
  }

  private Stored upload(Blob packed, Stored stored) {
    long stride = Vertices.FORMAT.stride();
    long vertexBytes = stride * stored.vertices().count();
    try {
      vertices.extend(stride * vertexRanges.end());
      indices.extend(4L * indexRanges.end());
      if (stored.indices().count() == 0) {
        return stored;
      }
      Buffer staging = gpu.stage(packed.size());
      staging.mapped().copyFrom(MemorySegment.ofBuffer(packed.buffer()));
      gpu.commands().copy(staging, 0, vertices(), stride * stored.vertices().first(), vertexBytes);
      gpu.commands()
          .copy(
              staging,
              vertexBytes,
              indices(),
              4L * stored.indices().first(),
              packed.size() - vertexBytes);
      return stored;
    } catch (Refusal e) {
      vertexRanges.give(stored.vertices());
      indexRanges.give(stored.indices());
      throw e;
    }
  }

  /** Frees a range of a buffer once the frames that may read it have run. */
  private void retire(Ranges allocator, Range range, Buffer buffer, long stride) {
    gpu.poison().fill(buffer, stride * range.first(), stride * range.count());
    gpu.timeline().retire(() -> allocator.give(range));
  }
}
