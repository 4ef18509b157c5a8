package dev.diorama.editor.tool;

import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.PinnedNodes;
import dev.diorama.editor.spatial.World;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.joml.Vector2dc;

/**
 * Selects the wholes that have an instance's middle or a pin in a rectangle, also behind other
 * things.
 */
final class BoxSelect implements Gesture {
  private final EditSession bench;
  private final Pointer start;
  private final Selection before;
  private final PinnedNodes landmarks = new PinnedNodes();
  private Vector2dc corner;

  BoxSelect(EditSession bench, Pointer start) {
    this.bench = bench;
    this.start = start;
    before = bench.selection();
    corner = start.position();
  }

  @Override
  public void move(Pointer pointer) {
    if (corner.equals(pointer.position())) {
      return;
    }
    corner = pointer.position();
    World world = bench.world();
    BitSet chosen = start.extending() ? before.toBitSet() : new BitSet();
    IntConsumer taking =
        node -> {
          if (world.isLocked(node)) {
            return;
          }
          int whole = world.document().whole(node);
          if (start.control()) {
            chosen.clear(node);
            chosen.clear(whole);
          } else {
            chosen.set(whole);
          }
        };
    bench.index().forEachWithin(start.view(), start.position(), corner, taking);
    landmarks.within(world, start.view(), start.position(), corner).forEach(taking);
    Selection next = Selection.of(chosen);
    next = !before.isEmpty() && next.contains(before.active()) ? next.with(before.active()) : next;
    if (!next.equals(bench.selection())) {
      bench.history().select(next);
    }
  }

  @Override
  public void cancel() {
    bench.history().select(before);
  }

  @Override
  public Optional<List<OverlayShape>> marks(ViewState sight) {
    OverlayShape.Ink ink = start.control() ? OverlayShape.Ink.ERASING : OverlayShape.Ink.ADDING;
    return Optional.of(
        List.of(
            OverlayShape.rectangle(OverlayShape.Form.AREA, ink, false, start.position(), corner)));
  }
}
