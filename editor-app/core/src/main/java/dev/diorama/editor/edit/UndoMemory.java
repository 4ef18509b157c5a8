package dev.diorama.editor.edit;

import dev.diorama.assets.Blob;
import dev.diorama.assets.column.Chunked;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Origins;
import dev.diorama.editor.document.Scatters;
import java.util.List;
import java.util.function.Function;

/** About how much memory is held only so that a step can be undone. */
final class UndoMemory {
  private UndoMemory() {}

  static long of(State before, State after) {
    Document was = before.document();
    Document now = after.document();
    long bytes =
        apart(was, now, Document::flags)
            + apart(was, now, Document::looks)
            + apart(was, now, Document::placements)
            + apart(was, now, Document::originals)
            + apart(was.prefabs(), now.prefabs(), Origins::placements)
            + apart(was.prefabs(), now.prefabs(), Origins::originals)
            + apart(was.scatters(), now.scatters(), Scatters::keys)
            + nodes(was.nodes(), now.nodes())
            + (before.selection().isEmpty() ? 0 : was.nodes().size() / 8);
    for (Kind kind : List.of(Kind.VIEW, Kind.IMAGE)) {
      bytes += blobs(was.model().table(kind), now.model().table(kind));
    }
    return bytes;
  }

  private static long nodes(Nodes was, Nodes now) {
    return apart(was, now, Nodes::parents)
        + apart(was, now, Nodes::childLists)
        + apart(was, now, Nodes::names)
        + apart(was, now, Nodes::translations)
        + apart(was, now, Nodes::rotations)
        + apart(was, now, Nodes::scales)
        + apart(was, now, Nodes::bases)
        + apart(was, now, Nodes::meshes)
        + apart(was, now, Nodes::rests);
  }

  private static <T, C> long apart(T was, T now, Function<T, Chunked<C>> column) {
    return column.apply(was).bytesApartFrom(column.apply(now));
  }

  private static long blobs(Table was, Table now) {
    long[] total = {0};
    was.entries()
        .forEachChange(
            now.entries(),
            id -> {
              Blob bytes = was.has(id) ? was.get(id).bytes() : null;
              total[0] += bytes == null ? 0 : bytes.size();
            });
    return total[0];
  }
}
