package dev.diorama.editor.tool;

import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.spatial.PinnedNodes;
import dev.diorama.editor.spatial.World;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.joml.Vector2dc;

/**
 * Box selection: the whole models that have an instance's middle or a pin in a rectangle, also
 * behind other things.
 */
final class BoxSelect implements Gesture {
  private final EditSession session;
  private final Pointer start;
  private final Selection before;
  private final PinnedNodes pinnedNodes = new PinnedNodes();
  private Vector2dc corner;

  BoxSelect(EditSession session, Pointer start) {
    this.session = session;
    this.start = start;
    before = session.selection();
    corner = start.position();
  }

  @Override
  public void move(Pointer pointer) {
    if (corner.equals(pointer.position())) {
      return;
    }
    corner = pointer.position();
    World world = session.world();
    BitSet chosen = start.extending() ? before.toBitSet() : new BitSet();
    IntConsumer taking =
        node -> {
          if (world.isLocked(node)) {
            return;
          }
          int whole = Recipes.whole(world.document(), world.document().whole(node));
          if (start.control()) {
            chosen.clear(node);
            chosen.clear(whole);
          } else {
            chosen.set(whole);
          }
        };
    session.index().forEachWithin(start.view(), start.position(), corner, taking);
    pinnedNodes.within(world, start.view(), start.position(), corner).forEach(taking);
    Selection next = Selection.of(chosen);
    next = !before.isEmpty() && next.contains(before.active()) ? next.with(before.active()) : next;
    if (!next.equals(session.selection())) {
      session.history().select(next);
    }
  }

  @Override
  public void cancel() {
    session.history().select(before);
  }

  @Override
  public Optional<List<OverlayShape>> overlay(ViewState viewState) {
    OverlayShape.Colour colour =
        start.control() ? OverlayShape.Colour.ERASING : OverlayShape.Colour.ADDING;
    return Optional.of(
        List.of(
            OverlayShape.rectangle(
                OverlayShape.Style.AREA, colour, false, start.position(), corner)));
  }
}
