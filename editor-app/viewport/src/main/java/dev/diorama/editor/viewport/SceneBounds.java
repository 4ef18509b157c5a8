package dev.diorama.editor.viewport;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.spatial.World;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * The bounding box of all that a world shows, cached by chunks of nodes so that an edit recomputes
 * few.
 */
final class SceneBounds {
  private static final int CHUNK = 1024;

  private final List<Bounds> chunks = new ArrayList<>();
  private World world = World.EMPTY;

  Bounds of(World next) {
    Model was = world.document().model();
    Model now = next.document().model();
    int count = Math.ceilDiv(now.nodes().size(), CHUNK);
    BitSet stale = new BitSet();
    IntConsumer mark = node -> stale.set(node / CHUNK);
    world.versions().forEachChange(next.versions(), mark);
    world.states().forEachChange(next.states(), mark);
    next.bentSince(world).stream().forEach(mark);
    was.nodes().meshes().forEachChange(now.nodes().meshes(), mark);
    was.table(Kind.MESH)
        .entries()
        .forEachChange(
            now.table(Kind.MESH).entries(),
            mesh -> stale.set(0, was.table(Kind.MESH).has(mesh) ? count : 0));
    while (chunks.size() < stale.length()) {
      chunks.add(Bounds.EMPTY);
    }
    stale.stream()
        .forEach(chunk ->
            chunks.set(chunk, next.bounds(IntStream.range(chunk * CHUNK, (chunk + 1) * CHUNK))));
    world = next;
    return chunks.stream().reduce(Bounds.EMPTY, Bounds::union);
  }
}
