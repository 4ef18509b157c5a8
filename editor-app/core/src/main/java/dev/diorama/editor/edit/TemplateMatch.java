package dev.diorama.editor.edit;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Which row of a model's new template each row of its old one has become. Roots match; so do names
 * that each side has once; the rest match by name and order under parents that match.
 */
final class TemplateMatch {
  private final Nodes nodes;
  private final Ids oldRows;
  private final Ids newRows;
  private final Map<Integer, Integer> successors = new HashMap<>();
  private final Set<Integer> taken = new HashSet<>();
  private final Map<Integer, Integer> heirs = new HashMap<>();

  /** For templates whose rows are known to have become these. */
  TemplateMatch(Document document, int oldRoot, int newRoot, Map<Integer, Integer> known) {
    nodes = document.nodes();
    oldRows = rows(oldRoot, _ -> true);
    newRows = rows(newRoot, node -> !document.isDeleted(node));
    known.forEach(this::pair);
  }

  TemplateMatch(Document document, int oldRoot, int newRoot) {
    this(document, oldRoot, newRoot, Map.of());
    pair(oldRoot, newRoot);
    Map<String, Integer> unique = byUniqueName(newRows);
    byUniqueName(oldRows)
        .forEach((name, old) -> {
          Integer fresh = unique.get(name);
          if (fresh != null && (old == oldRoot) != (fresh == newRoot)) {
            heirs.put(old, fresh);
          } else if (fresh != null) {
            pair(old, fresh);
          }
        });
    oldRows.forEach(this::pairChildren);
  }

  /** Parents come before their children. */
  Ids oldRows() {
    return oldRows;
  }

  /** Parents come before their children. */
  Ids newRows() {
    return newRows;
  }

  /** -1 if the new template has nothing like this row. */
  int successor(int old) {
    return successors.getOrDefault(old, -1);
  }

  /** The same node where only one of the two is its template's root; else -1. */
  int heir(int old) {
    return heirs.getOrDefault(old, -1);
  }

  private Ids rows(int root, IntPredicate counts) {
    IntList rows = new IntList();
    nodes.descend(
        Ids.of(root),
        node -> {
          if (counts.test(node)) {
            rows.add(node);
          }
          return counts.test(node);
        });
    return rows.toIds();
  }

  private Map<String, Integer> byUniqueName(Ids rows) {
    Map<String, Integer> named = new HashMap<>();
    rows.forEach(row -> named.merge(nodes.name(row), row, (_, _) -> -1));
    named.remove("");
    named.values().removeIf(row -> row < 0);
    return named;
  }

  private void pairChildren(int old) {
    Map<String, Deque<Integer>> free = new HashMap<>();
    nodes.children(successor(old)).stream()
        .filter(child -> !taken.contains(child))
        .forEach(
            child -> free.computeIfAbsent(nodes.name(child), _ -> new ArrayDeque<>()).add(child));
    nodes.children(old).stream()
        .filter(child -> successor(child) < 0)
        .forEach(child -> {
          Deque<Integer> alike = free.get(nodes.name(child));
          if (alike != null && !alike.isEmpty()) {
            pair(child, alike.remove());
          }
        });
  }

  private void pair(int old, int fresh) {
    successors.put(old, fresh);
    taken.add(fresh);
  }
}
