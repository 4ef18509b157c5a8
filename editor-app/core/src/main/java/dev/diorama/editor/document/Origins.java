package dev.diorama.editor.document;

import dev.diorama.assets.column.IntColumn;
import dev.diorama.editor.value.ListType;
import dev.diorama.editor.value.MappedType;
import dev.diorama.editor.value.ReferenceType;
import dev.diorama.editor.value.ValueType;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where copied rows came from; -1 in both columns for any other.
 *
 * @param placements the root of the placing or copying that made the row
 * @param originals the row that it is a copy of
 */
public record Origins(IntColumn placements, IntColumn originals) {
  public static final Origins NONE = new Origins(IntColumn.NONE, IntColumn.NONE);

  /** One row's origin. */
  public record Origin(int placement, int original) {}

  public static final Component<Origin> OF_MODEL =
      component("copyOf", Document::origins, Draft::origins);
  public static final Component<Origin> OF_PREFAB =
      component("prefabCopyOf", Document::prefabs, Draft::prefabs);

  private static Component<Origin> component(
      String member, Function<Document, Origins> origins, Function<Draft, Editor> editor) {
    ValueType<Origin> type =
        new MappedType<>(
            new ListType<>(ReferenceType.NODE),
            origin -> List.of(origin.placement, origin.original),
            rows ->
                new Origin(
                    rows.isEmpty() ? -1 : rows.getFirst(), rows.isEmpty() ? -1 : rows.getLast()));
    return new GltfComponents.Stored<Origin>(
        EntityType.NODE,
        member,
        type,
        Component.Scope.OWN,
        document -> origins.apply(document).originals,
        (document, row) -> origins.apply(document).origin(row),
        (draft, row, origin) -> {
          if (origin == null || origin.original < 0) {
            editor.apply(draft).clear(row);
          } else {
            editor
                .apply(draft)
                .set(row, origin.placement < 0 ? row : origin.placement, origin.original);
          }
        });
  }

  private @Nullable Origin origin(int node) {
    return original(node) < 0 ? null : new Origin(placement(node), original(node));
  }

  public int placement(int node) {
    return placements.get(node);
  }

  public int original(int node) {
    return originals.get(node);
  }

  Editor edit() {
    return new Editor(this);
  }

  /** Makes the next version. For one thread. */
  public static final class Editor {
    private final IntColumn.Editor placements;
    private final IntColumn.Editor originals;

    private Editor(Origins from) {
      placements = from.placements.edit();
      originals = from.originals.edit();
    }

    public void set(int node, int placement, int original) {
      placements.set(node, placement);
      originals.set(node, original);
    }

    public void clear(int node) {
      set(node, -1, -1);
    }

    Origins build() {
      return new Origins(placements.build(), originals.build());
    }
  }
}
