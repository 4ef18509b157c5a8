package dev.diorama.editor.export;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.model.Kind;
import java.util.HashMap;
import java.util.Map;

/** The nodes, meshes and materials that an export has in place of an original, or beside it. */
final class CopyTable {
  private record Original(Kind kind, int id) {}

  private final Map<Original, IntList> copies = new HashMap<>();

  void add(Kind kind, int original, int copy) {
    copies.computeIfAbsent(new Original(kind, original), _ -> new IntList()).add(copy);
  }

  Ids of(Kind kind, int original) {
    IntList found = copies.get(new Original(kind, original));
    return found == null ? Ids.EMPTY : found.toIds();
  }
}
