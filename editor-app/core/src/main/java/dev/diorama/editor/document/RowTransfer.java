package dev.diorama.editor.document;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.Runs;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Numbering;
import dev.diorama.assets.model.References;
import java.util.List;
import java.util.function.Function;

/** Copies rows from one document into the draft of another, with all their components. */
public final class RowTransfer {
  private final Document from;
  private final Draft draft;
  private final References.Renumbering renumbering;

  public RowTransfer(Document from, Draft draft, References.Renumbering renumbering) {
    this.from = from;
    this.draft = draft;
    this.renumbering = renumbering;
  }

  /** The document with its rows in these orders, without those that they leave out. */
  public static Document reordered(Document from, Function<EntityType, Numbering> orders) {
    Draft draft = new Draft(Document.blank(), Selection.EMPTY);
    List<Numbering> byIndex = EntityType.ALL.stream().map(orders).toList();
    Function<EntityType, Numbering> order = type -> byIndex.get(type.index());
    RowTransfer transfer =
        new RowTransfer(from, draft, (kind, row) -> order.apply(EntityType.of(kind)).newId(row));
    for (EntityType type : EntityType.ALL) {
      Numbering numbering = order.apply(type);
      draft.addWithKeys(type, from, numbering);
      transfer.copy(type, numbering.runs());
    }
    Numbering scenes = order.apply(EntityType.SCENE);
    for (int scene = 0; scene < scenes.size(); scene++) {
      draft
          .model()
          .scenes()
          .set(
              scene,
              draft
                  .model()
                  .scenes()
                  .get(scene)
                  .withRoots(
                      transfer.nodes(from.model().scenes().get(scenes.oldId(scene)).roots())));
    }
    draft.model().setDefaultScene(scenes.newId(from.model().scene()));
    draft.showScene(scenes.newId(from.scene()));
    draft.reserveNames(from.nodes());
    return draft.build();
  }

  /** Fills the rows that the runs lead to. Nodes get their children too. */
  public void copy(EntityType type, Runs runs) {
    copyComponents(type, runs);
    if (type.equals(EntityType.NODE)) {
      draft.nodes().copyChildren(from.nodes(), runs, this::nodes);
    }
  }

  /** The same for rows that are in no tree yet. They keep their order numbers. */
  public void copyUnlinked(EntityType type, Runs runs) {
    draft.copyOrder(type, from, runs);
    copyComponents(type, runs);
  }

  private void copyComponents(EntityType type, Runs runs) {
    from.components(type).stream()
        .filter(component -> !(component instanceof Flag))
        .forEach(component -> runs.forEach(component.copier(draft, from, renumbering)));
    if (type.equals(EntityType.NODE)) {
      runs.forEach((target, source, count) -> draft.copyFlags(target, from, source, count));
    }
  }

  /** Those of these nodes that are in the draft, under their ids there. */
  public Ids nodes(Ids sources) {
    return sources.mapped(node -> renumbering.apply(Kind.NODE, node));
  }
}
