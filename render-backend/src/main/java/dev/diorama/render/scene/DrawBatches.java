package dev.diorama.render.scene;

import dev.diorama.assets.material.Material.AlphaMode;
import dev.diorama.assets.mesh.Geometry.Topology;
import dev.diorama.assets.mesh.Lod;
import dev.diorama.render.api.GeometryHandle;
import dev.diorama.render.scene.GeometryStore.Allocation;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.ScalarLayout;
import dev.diorama.render.vk.ShaderStruct;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.joml.Vector3fc;

/**
 * Instancing batches: the pairs of geometry and draw state that the scene's meshes use. Each LOD of
 * each is one instanced draw. A batch keeps its slot for life. The LOD table is sorted by draw
 * state and geometry, and is rebuilt when a batch comes or goes.
 */
public final class DrawBatches implements GpuResource {
  /** The consecutive LOD rows of all batches with one draw state: one multi-draw indirect call. */
  public record Group(DrawState state, int firstLod, int count) {}

  record BatchEntry(int firstLod, int lodCount, int layer, Vector3fc centre, Vector3fc extent)
      implements ShaderStruct {}

  record LodEntry(
      int indexCount,
      int firstIndex,
      int firstVertex,
      int triangles,
      float error,
      boolean masked,
      boolean doubleSided)
      implements ShaderStruct {}

  private static final int BOX = ScalarLayout.of(BatchEntry.class).offset("centre");

  record Key(DrawState state, Allocation geometry) {}

  private static final class Batch {
    int slot;
    int refCount;
    int firstLod;
    int lodCount;
    Aabb box;
    final RenderLayer layer;

    Batch(Key key) {
      box = key.geometry().box();
      layer = key.state().layer();
    }
  }

  private final GeometryStore geometry;
  private final GpuTable table;
  private final GpuTable lods;
  private final SlotMap<Batch> slots = new SlotMap<>();
  private final TreeMap<Key, Batch> sorted =
      new TreeMap<>(
          Comparator.comparing(Key::state, DrawState.ORDER)
              .thenComparing(key -> key.geometry().contentKey()));
  private final List<Group> groups = new ArrayList<>();
  private boolean reordered;
  private int lodCount;
  private int maxTriangles;
  private final ChangedRegions changes;

  DrawBatches(Gpu gpu, GeometryStore geometry, ChangedRegions changes) {
    this.changes = changes;
    this.geometry = geometry;
    table = new GpuTable(gpu, BatchEntry.class);
    lods = new GpuTable(gpu, LodEntry.class);
  }

  /** The rows of the LOD table, as of the last flush. */
  public int lodCount() {
    return lodCount;
  }

  /** Gives geometry its LODs, from the finest. */
  public void setLods(GeometryHandle handle, List<Lod> lodList) {
    if (geometry.setLods(handle, lodList)) {
      reordered = true;
      changes.addEverything();
    }
  }

  /** No LOD has more triangles than this, as of the last flush. */
  public int maxTriangles() {
    return maxTriangles;
  }

  /**
   * A state whose shaders can draw all of a layer, as of the last flush; empty if it has nothing.
   */
  public Optional<DrawState> stateOf(RenderLayer layer) {
    return groups.stream()
        .map(Group::state)
        .filter(state -> state.layer() == layer)
        .reduce(DrawState::union);
  }

  /** As of the last flush. */
  public List<Group> groups() {
    return groups;
  }

  /** Returns a batch's slot, and adds a reference to it. */
  int retain(Key key) {
    Batch batch = sorted.computeIfAbsent(key, Batch::new);
    if (batch.refCount++ == 0) {
      batch.slot = slots.add(batch);
      geometry.retain(key.geometry());
      reordered = true;
    }
    return batch.slot;
  }

  void release(Key key) {
    sorted.computeIfPresent(
        key,
        (_, batch) -> {
          if (--batch.refCount > 0) {
            return batch;
          }
          slots.remove(batch.slot);
          table.discard(batch.slot);
          geometry.release(key.geometry());
          reordered = true;
          return null;
        });
  }

  /** Gives a batch whose vertices have moved its new bounds. */
  void setBounds(int slot, Aabb box) {
    Batch batch = slots.get(slot);
    batch.box = box;
    table.setBox(slot, BOX, box);
  }

  void flush() {
    if (reordered) {
      groups.clear();
      lodCount = 0;
      maxTriangles = 0;

      sorted.forEach(this::appendLods);
      reordered = false;
    }
    table.flush();
    lods.flush();
  }

  long lodAddress() {
    return lods.address();
  }

  long address() {
    return table.address();
  }

  @Override
  public void close() {
    table.close();
    lods.close();
  }

  /** Appends a batch's rows to the LOD table. */
  private void appendLods(Key key, Batch batch) {
    Allocation stored = key.geometry();
    batch.firstLod = lodCount;
    for (GeometryStore.LodRange lod : geometry.lodsOf(stored)) {
      int indices = lod.indices().count();
      int triangles = stored.topology() == Topology.TRIANGLES ? indices / 3 : 0;
      maxTriangles = Math.max(maxTriangles, triangles);

      lods.set(
          lodCount++,
          new LodEntry(
              indices,
              lod.indices().first(),
              stored.vertices().first(),
              triangles,
              lod.error(),
              key.state().alphaMode() == AlphaMode.MASK,
              key.state().doubleSided()));
    }
    batch.lodCount = lodCount - batch.firstLod;
    write(batch);
    boolean continues = !groups.isEmpty() && groups.getLast().state().equals(key.state());
    int first = continues ? groups.removeLast().firstLod() : batch.firstLod;
    groups.add(new Group(key.state(), first, lodCount - first));
  }

  private void write(Batch batch) {
    table.set(
        batch.slot,
        new BatchEntry(
            batch.firstLod,
            batch.lodCount,
            batch.layer.index(),
            batch.box.centre(),
            batch.box.extent()));
  }
}
