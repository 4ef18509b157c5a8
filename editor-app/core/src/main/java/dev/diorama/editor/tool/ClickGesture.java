package dev.diorama.editor.tool;

import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.recipe.Recipes;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A press that selects if it is released on the spot, and else becomes a drag. Each click on the
 * same thing goes a level further in: a prefab, a model in it, and a part of that.
 */
public final class ClickGesture implements Gesture {
  private final EditSession session;
  private final Pointer start;
  private final Supplier<Gesture> beginDrag;
  private @Nullable Gesture drag;

  public ClickGesture(EditSession session, Pointer start, Supplier<Gesture> beginDrag) {
    this.session = session;
    this.start = start;
    this.beginDrag = beginDrag;
  }

  public static ClickGesture orBox(EditSession session, Pointer start) {
    return new ClickGesture(session, start, () -> new BoxSelect(session, start));
  }

  @Override
  public void move(Pointer pointer) {
    if (drag == null && !pointer.isNear(start)) {
      drag = beginDrag.get();
    }
    open().move(pointer);
  }

  @Override
  public void finish() {
    if (drag != null) {
      drag.finish();
    } else {
      Selection onMiss = start.extending() ? session.selection() : Selection.EMPTY;
      session
          .history()
          .select(
              EditSession.pickUnlocked(session.index(), start)
                  .map(hit -> choose(hit.node()))
                  .orElse(onMiss));
    }
  }

  @Override
  public void cancel() {
    open().cancel();
  }

  @Override
  public void type(char key) {
    open().type(key);
  }

  @Override
  public Optional<String> hint() {
    return open().hint();
  }

  @Override
  public Optional<List<OverlayShape>> overlay(ViewState viewState) {
    return open().overlay(viewState);
  }

  private Gesture open() {
    return drag == null ? NONE : drag;
  }

  private Selection choose(int node) {
    Selection now = session.selection();
    List<Integer> levels = levels(node);
    if (start.extending()) {
      int toggled =
          levels.reversed().stream().filter(now::contains).findFirst().orElse(levels.getFirst());
      return now.contains(toggled) ? now.without(toggled) : now.with(toggled);
    }
    Nodes nodes = session.document().nodes();
    return Selection.of(
        levels.stream()
            .filter(level -> now.size() != 1 || !nodes.isWithin(now.active(), level))
            .findFirst()
            .orElse(node));
  }

  /** From the outside in. */
  private List<Integer> levels(int node) {
    Document document = session.document();
    if (Recipes.whole(document, node) != node) {
      return List.of(Recipes.whole(document, node));
    }
    int model = document.placements().get(node);
    boolean inModel =
        document.isTemplate(document.originals().get(node))
            && document.nodes().isWithin(node, model);
    return Stream.of(document.whole(node), inModel ? model : node, node).distinct().toList();
  }
}
