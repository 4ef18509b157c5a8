package dev.diorama.editor.document;

import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.Runs;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Numbering;
import dev.diorama.assets.model.References;
import dev.diorama.editor.value.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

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
  public static Document reordered(Document from, Map<EntityType, Numbering> orders) {
    Draft draft = new Draft(Document.blank(), Selection.EMPTY);
    List<Numbering> byIndex =
        EntityType.ALL.stream().map(type -> Objects.requireNonNull(orders.get(type))).toList();
    Function<EntityType, Numbering> order = type -> byIndex.get(type.index());
    RowTransfer transfer =
        new RowTransfer(from, draft, (kind, row) -> order.apply(EntityType.of(kind)).newId(row));
    for (EntityType type : EntityType.ALL) {
      int[] sources = order.apply(type).oldIds();
      draft.addWithKeys(type, from, sources);
      transfer.copy(type, sources, 0);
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

  /** Fills the draft's rows from {@code first} on. Nodes get their children too. */
  public void copy(EntityType type, int[] sources, int first) {
    from.components(type).stream()
        .filter(component -> !(component instanceof Flag))
        .forEach(component -> Runs.forEach(sources, copier(component, first)));
    if (type.equals(EntityType.NODE)) {
      Runs.forEach(
          sources, (at, source, count) -> draft.copyFlags(first + at, from, source, count));
      Runs.forEach(
          sources,
          (at, source, count) ->
              from.nodes()
                  .childLists()
                  .forEachRow(
                      source,
                      source + count,
                      parent ->
                          draft
                              .nodes()
                              .setChildren(
                                  first + at + parent - source,
                                  nodes(from.nodes().children(parent)))));
    }
  }

  private <T> Runs.Visitor copier(Component<T> component, int first) {
    ValueType<T> type = component.type();
    boolean isOfNodes = component.entity().equals(EntityType.NODE);
    if (isOfNodes && !type.hasReferences()) {
      return (at, source, count) -> component.copy(draft, first + at, from, source, count);
    }
    Function<T, T> renumbered =
        component.column(from) instanceof Column
            ? new IdentityMemo<>(value -> type.renumbered(value, renumbering))
            : value -> type.renumbered(value, renumbering);
    return (at, source, count) -> {
      IntConsumer copying =
          row -> {
            T value = component.get(from, row);
            if (value != null) {
              component.set(draft, first + at + row - source, renumbered.apply(value));
            }
          };
      if (isOfNodes) {
        component.column(from).forEachRow(source, source + count, copying);
      } else {
        IntStream.range(source, source + count).forEach(copying);
      }
    };
  }

  /** Those of these nodes that are in the draft, under their ids there. */
  public Ids nodes(Ids sources) {
    return sources.mapped(node -> renumbering.apply(Kind.NODE, node));
  }
}
