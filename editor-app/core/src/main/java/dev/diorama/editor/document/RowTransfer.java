package dev.diorama.editor.document;

import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Numbering;
import dev.diorama.assets.model.References;
import dev.diorama.editor.value.ValueType;
import java.util.Arrays;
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
    Function<EntityType, Numbering> order = type -> Objects.requireNonNull(orders.get(type));
    RowTransfer transfer =
        new RowTransfer(from, draft, (kind, row) -> order.apply(EntityType.of(kind)).newId(row));
    for (EntityType type : EntityType.ALL) {
      Numbering numbering = order.apply(type);
      int[] sources = IntStream.range(0, numbering.size()).map(numbering::oldId).toArray();
      for (int row = 0; row < sources.length; row++) {
        if (row == draft.size(type)) {
          draft.add(type);
        }
        draft.setKey(type, row, from.key(type, sources[row]));
        draft.setOrder(type, row, from.order(type, sources[row]));
      }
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
    int[] targets = new int[from.size(type)];
    Arrays.fill(targets, -1);
    for (int i = 0; i < sources.length; i++) {
      targets[sources[i]] = first + i;
    }
    from.components(type).forEach(component -> copy(component, targets));
    for (int i = 0; type.equals(EntityType.NODE) && i < sources.length; i++) {
      Ids children = from.nodes().children(sources[i]);
      if (!children.isEmpty()) {
        draft.nodes().setChildren(first + i, nodes(children));
      }
    }
  }

  private <T> void copy(Component<T> component, int[] targets) {
    ValueType<T> type = component.type();
    Function<T, T> renumbered =
        component.column(from) instanceof Column
            ? new IdentityMemo<>(value -> type.renumbered(value, renumbering))
            : value -> type.renumbered(value, renumbering);
    boolean hasReferences = type.hasReferences();
    IntConsumer copying =
        source -> {
          if (targets[source] >= 0 && component.has(from, source)) {
            if (hasReferences) {
              component.set(
                  draft,
                  targets[source],
                  renumbered.apply(Objects.requireNonNull(component.get(from, source))));
            } else {
              component.copy(draft, targets[source], from, source);
            }
          }
        };
    if (component.entity().equals(EntityType.NODE)) {
      component.column(from).forEachRow(copying);
    } else {
      IntStream.range(0, targets.length).forEach(copying);
    }
  }

  /** Those of these nodes that are in the draft, under their ids there. */
  public Ids nodes(Ids sources) {
    return Ids.of(
        sources.stream().map(node -> renumbering.apply(Kind.NODE, node)).filter(node -> node >= 0));
  }
}
