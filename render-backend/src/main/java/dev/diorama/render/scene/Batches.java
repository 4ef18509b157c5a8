package dev.diorama.render.scene;

import dev.diorama.assets.mesh.Geometry.Topology;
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
 * The pairs of geometry and draw state that the scene's meshes use. Each is one instanced draw. A
 * batch keeps its slot for life, while its rank in the order of drawing follows from its contents.
 */
public final class Batches implements Resource {
  /** Batches of one state, whose ranks follow each other: one indirect call. */
  public record Group(DrawState state, int firstRank, int count) {}

  record BatchEntry(
      int rank, int indexCount, int firstIndex, int firstVertex, int triangles, Vector3fc centre)
      implements Struct {}

  record Key(DrawState state, Stored geometry) {}

  private static final class Batch {
    int slot;
    int users;
    int rank;
    Vector3fc centre;

    Batch(Stored geometry) {
      centre = geometry.box().centre();
    }
  }

  private final GeometryStore geometry;
  private final Table table;
  private final Slots<Batch> slots = new Slots<>();
  private final TreeMap<Key, Batch> ranked =
      new TreeMap<>(
          Comparator.comparing(Key::state, DrawState.ORDER)
              .thenComparing(key -> key.geometry().name()));
  private final List<Group> groups = new ArrayList<>();
  private boolean reordered;

  Batches(Gpu gpu, GeometryStore geometry) {
    this.geometry = geometry;
    table = new Table(gpu, BatchEntry.class);
  }

  public int count() {
    return ranked.size();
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
          geometry.release(key.geometry());
          reordered = true;
          return null;
        });
  }

  /** Moves the point by which a batch is sorted in depth, since its vertices have moved. */
  void recentre(Key key, Vector3fc centre) {
    Batch batch = Objects.requireNonNull(ranked.get(key));
    batch.centre = centre;
    write(batch, key.geometry());
  }

  void flush() {
    if (reordered) {
      groups.clear();
      int rank = 0;
      for (var entry : ranked.entrySet()) {
        entry.getValue().rank = rank;
        write(entry.getValue(), entry.getKey().geometry());
        DrawState state = entry.getKey().state();
        boolean continues = rank > 0 && groups.getLast().state().equals(state);
        int first = continues ? groups.removeLast().firstRank() : rank;
        rank++;
        groups.add(new Group(state, first, rank - first));
      }
      reordered = false;
    }
    table.flush();
  }

  long address() {
    return table.address();
  }

  @Override
  public void close() {
    table.close();
  }

  private void write(Batch batch, Stored stored) {
    int indices = stored.indices().count();
    table.set(
        batch.slot,
        new BatchEntry(
            batch.rank,
            indices,
            stored.indices().first(),
            stored.vertices().first(),
            stored.topology() == Topology.TRIANGLES ? indices / 3 : 0,
            batch.centre));
  }
}
