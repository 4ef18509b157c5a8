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
 * The box around all that a world shows, kept by runs of nodes so that an edit measures few again.
 */
final class Extent {
  private static final int RUN = 1024;

  private final List<Bounds> runs = new ArrayList<>();
  private World world = World.EMPTY;

  Bounds of(World next) {
    Model was = world.document().model();
    Model now = next.document().model();
    int count = Math.ceilDiv(now.nodes().size(), RUN);
    BitSet stale = new BitSet();
    IntConsumer mark = node -> stale.set(node / RUN);
    world.versions().forEachChange(next.versions(), mark);
    world.states().forEachChange(next.states(), mark);
    next.bentSince(world).stream().forEach(mark);
    was.nodes().meshes().forEachChange(now.nodes().meshes(), mark);
    was.table(Kind.MESH)
        .entries()
        .forEachChange(
            now.table(Kind.MESH).entries(),
            mesh -> stale.set(0, was.table(Kind.MESH).has(mesh) ? count : 0));
    while (runs.size() < stale.length()) {
      runs.add(Bounds.EMPTY);
    }
    stale.stream()
        .forEach(run -> runs.set(run, next.bounds(IntStream.range(run * RUN, (run + 1) * RUN))));
    world = next;
    return runs.stream().reduce(Bounds.EMPTY, Bounds::union);
  }
}
