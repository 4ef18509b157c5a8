package dev.diorama.editor.document;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.column.LongIntMap;
import dev.diorama.assets.column.TextColumn;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.TreeSet;

/** Finds nodes by name. It follows a document at the cost of what changed. For one thread. */
public final class NameIndex {
  private TextColumn indexed = TextColumn.EMPTY;

  /**
   * Hash chains: from a name's hash to its latest entry, and from each entry to the one before. An
   * entry outlasts a renaming, so each is checked when it is found.
   */
  private LongIntMap latest = new LongIntMap(0);

  private IntList rows = new IntList();
  private IntList earlier = new IntList();

  public NameIndex() {}

  /** The nodes of the scenes that have this name, but no more than {@code most}. */
  public Ids find(Document document, String name, int most) {
    follow(document);
    byte[] utf8 = name.getBytes(StandardCharsets.UTF_8);
    Set<Integer> found = new TreeSet<>();
    for (int entry = latest.get(hash(utf8, 0, utf8.length));
        entry >= 0 && found.size() < most;
        entry = earlier.get(entry)) {
      int node = rows.get(entry);
      if (name.equals(indexed.get(node)) && document.isLive(node)) {
        found.add(node);
      }
    }
    return Ids.of(found.stream().mapToInt(node -> node));
  }

  @SuppressWarnings("ReferenceEquality")
  private void follow(Document document) {
    TextColumn names = document.nodes().names();
    if (names == indexed) {
      return;
    }
    if (rows.isEmpty() || rows.size() > 4L * document.nodes().size() + 100_000) {
      indexed = TextColumn.EMPTY;
      latest = new LongIntMap(document.nodes().size());
      rows = new IntList();
      earlier = new IntList();
    }
    indexed.forEachChange(
        names,
        node ->
            names.read(
                node,
                (bytes, start, length) -> {
                  long hash = hash(bytes, start, length);
                  earlier.add(latest.get(hash));
                  latest.put(hash, rows.size());
                  rows.add(node);
                }));
    indexed = names;
  }

  /** FNV-1a. It is never 0. */
  private static long hash(byte[] bytes, int start, int length) {
    long hash = 0xcbf29ce484222325L;
    for (int at = start; at < start + length; at++) {
      hash = (hash ^ (bytes[at] & 0xff)) * 0x100000001b3L;
    }
    return hash | 1;
  }
}
