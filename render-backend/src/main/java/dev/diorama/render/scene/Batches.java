package dev.diorama.render.scene;

import dev.diorama.assets.material.Material.AlphaMode;
import dev.diorama.assets.mesh.Geometry.Topology;
import dev.diorama.assets.mesh.Lod;
import dev.diorama.render.GeometryHandle;
import dev.diorama.render.scene.GeometryStore.Stored;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.Resource;
import dev.diorama.render.vk.Struct;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import org.joml.Vector3fc;

/**
 * The pairs of geometry and draw state that the scene's meshes use. Each level of each is one
 * instanced draw. A batch keeps its slot for life, while its rank in the order of drawing follows
 * from its contents.
 */
public final class Batches implements Resource {
  /** The levels of the batches of one state, whose ranks follow each other: one indirect call. */
  public record Group(DrawState state, int firstRank, int count) {}

  record BatchEntry(int rank, int levelCount, boolean speckled, Vector3fc centre)
      implements Struct {}

  record LevelEntry(
      int indexCount, int firstIndex, int firstVertex, int triangles, float error, boolean masked)
      implements Struct {}

  record Key(DrawState state, Stored geometry) {}

  private static final class Batch {
    int slot;
    int users;
    int rank;
    int levelCount;
    Vector3fc centre;

    Batch(Stored geometry) {
      centre = geometry.box().centre();
    }
  }

  private final GeometryStore geometry;
  private final Table table;
  private final Table levels;
  private final Slots<Batch> slots = new Slots<>();
  private final TreeMap<Key, Batch> ranked =
      new TreeMap<>(
          Comparator.comparing(Key::state, DrawState.ORDER)
              .thenComparing(key -> key.geometry().name()));
  private final List<Group> groups = new ArrayList<>();
  private boolean reordered;
  private int levelCount;

  Batches(Gpu gpu, GeometryStore geometry) {
    this.geometry = geometry;
    table = new Table(gpu, BatchEntry.class);
    levels = new Table(gpu, LevelEntry.class);
  }

  /** Of all batches together, as of the last flush. */
  public int levelCount() {
    return levelCount;
  }

  /** Gives geometry its detail levels, from the finest. */
  public void simplify(GeometryHandle handle, List<Lod> given) {
    reordered |= geometry.simplify(handle, given);
  }

  /** As of the last flush. */
  public List<Group> groups() {
    return groups;
  }

  /** The slot of a batch, which has one more user from now on. */
  int retain(Key key) {
    Batch batch = ranked.computeIfAbsent(key, _ -> new Batch(key.geometry()));
    if (batch.users++ == 0) {
      batch.slot = slots.add(batch);
      geometry.retain(key.geometry());
      reordered = true;
    }
    return batch.slot;
  }

  void release(Key key) {
    ranked.computeIfPresent(
        key,
        (_, batch) -> {
          if (--batch.users > 0) {
            return batch;
          }
          slots.remove(batch.slot);
          table.discard(batch.slot);
          geometry.release(key.geometry());
          reordered = true;
          return null;
        });
  }

  /** Moves the point by which a batch is sorted in depth, since its vertices have moved. */
  void recentre(Key key, Vector3fc centre) {
    Batch batch = Objects.requireNonNull(ranked.get(key));
    batch.centre = centre;
    write(batch, key.state());
  }

  void flush() {
    if (reordered) {
      groups.clear();
      levelCount = 0;

      ranked.forEach(this::rank);
      reordered = false;
    }
    table.flush();
    levels.flush();
  }

  long levelAddress() {
    return levels.address();
  }

  long address() {
    return table.address();
  }

  @Override
  public void close() {
    table.close();
    levels.close();
  }

  /** Puts a batch's levels after those so far. */
  private void rank(Key key, Batch batch) {
    Stored stored = key.geometry();
    batch.rank = levelCount;
    for (GeometryStore.Coarse level : geometry.levelsOf(stored)) {
      int indices = level.indices().count();
      int triangles = stored.topology() == Topology.TRIANGLES ? indices / 3 : 0;

      levels.set(
          levelCount++,
          new LevelEntry(
              indices,
              level.indices().first(),
              stored.vertices().first(),
              triangles,
              level.error(),
              key.state().alphaMode() == AlphaMode.MASK));
    }
    batch.levelCount = levelCount - batch.rank;
    write(batch, key.state());
    boolean continues = !groups.isEmpty() && groups.getLast().state().equals(key.state());
    int first = continues ? groups.removeLast().firstRank() : batch.rank;
    groups.add(new Group(key.state(), first, levelCount - first));
  }

  private void write(Batch batch, DrawState state) {
    table.set(
        batch.slot, new BatchEntry(batch.rank, batch.levelCount, state.maySpeckle(), batch.centre));
  }
}
