package dev.diorama.editor.document;

import dev.diorama.assets.Blob;
import dev.diorama.assets.column.Chunked;
import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.IdentityMemo;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Consumer;

/** About how much memory is held only so that a step can be undone. */
final class UndoMemory {
  private UndoMemory() {}

  static long of(State before, State after) {
    Document was = before.document();
    Document now = after.document();
    Set<Chunked<?>> counted = new HashSet<>();
    long bytes = before.selection().isEmpty() ? 0 : was.nodes().size() / 8;
    bytes +=
        apart(was.nodes().parents(), now.nodes().parents())
            + apart(was.nodes().childLists(), now.nodes().childLists());
    for (EntityType type : EntityType.ALL) {
      bytes +=
          apart(was.rows(type).keys(), now.rows(type).keys())
              + apart(was.rows(type).order(), now.rows(type).order());
      for (Component<?> component : was.components(type)) {
        Chunked<?> column = component.column(was);
        bytes += counted.add(column) ? apart(column, component.column(now)) : 0;
        bytes += column instanceof Column ? values(component, was, now) : 0;
      }
    }
    return bytes;
  }

  @SuppressWarnings("unchecked")
  private static long apart(Chunked<?> was, Chunked<?> now) {
    return ((Chunked<Object>) was).bytesApartFrom((Chunked<Object>) now);
  }

  /** The objects that were replaced, with those of their blobs that were too. */
  private static <T> long values(Component<T> component, Document was, Document now) {
    long[] total = {0};
    Set<Blob> blobs = Collections.newSetFromMap(new IdentityHashMap<>());
    Consumer<T> replaced =
        IdentityMemo.visiting(value -> {
          total[0] += component.type().bytes(value);
          component.type().forEachBlob(value, blobs::add);
        });
    component.forEachChange(
        was,
        now,
        row -> {
          T old = component.get(was, row);
          if (old != null) {
            replaced.accept(old);
            T fresh = blobs.isEmpty() ? null : component.get(now, row);
            if (fresh != null) {
              component.type().forEachBlob(fresh, blobs::remove);
            }
          }
        });
    return total[0] + blobs.stream().mapToLong(Blob::size).sum();
  }
}
