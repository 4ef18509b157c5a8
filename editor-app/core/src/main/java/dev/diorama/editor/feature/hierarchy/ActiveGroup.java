package dev.diorama.editor.feature.hierarchy;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.ColumnComponent;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import dev.diorama.editor.value.ReferenceType;
import java.util.Objects;

@Doc(
    label = "Set active group",
    value = "Names the group that new things go in. They keep their places in the world.")
public record ActiveGroup(@Doc("If left out, the scene itself.") @Ref int node) implements Edit {
  static final ColumnComponent<Integer> COMPONENT =
      new ColumnComponent<>(
          EntityType.SETTINGS, "activeGroup", () -> ReferenceType.NODE, Component.Scope.OWN) {
        @Override
        public Reaction reaction() {
          return ActiveGroup::adoptNewRoots;
        }
      };

  /** -1 for the scene itself. */
  public static int of(Document document) {
    int node = Objects.requireNonNullElse(COMPONENT.get(document, 0), -1);
    return node >= 0 && document.isLive(node) ? node : -1;
  }

  @Override
  public void apply(Draft draft) {
    COMPONENT.set(draft, 0, Targets.parent(draft.before(), node) < 0 ? null : node);
  }

  private static void adoptNewRoots(Document before, Draft draft) {
    Document now = draft.settle();
    int group = of(now);
    if (group < 0 || now.roots().equals(before.roots()) || !World.of(draft).isPresent(group)) {
      return;
    }
    // A group that gathers older nodes is no new thing.
    Ids fresh =
        Ids.of(
            now.roots().stream()
                .filter(root ->
                    root >= before.nodes().size()
                        && now.isLive(root)
                        && now.nodes().children(root).stream()
                            .allMatch(child -> child >= before.nodes().size())
                        && !now.nodes().isWithin(group, root)));
    if (!fresh.isEmpty()) {
      Selection selection = draft.selection();
      new Reparent(new Targets(fresh), group, -1).apply(draft);
      draft.select(selection);
    }
  }
}
