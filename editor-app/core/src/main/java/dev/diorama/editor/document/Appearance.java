package dev.diorama.editor.document;

import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.IntMemo;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;

/** A mesh with the look that a node gives it. A million nodes mostly share a few. */
public record Appearance(int mesh, Look look) {
  public static Appearance of(Document document, int node) {
    return new Appearance(document.nodes().mesh(node), document.look(node));
  }

  /**
   * For each node that has a mesh, what follows from its appearance, worked out once for all equal
   * ones. For one thread.
   */
  public static <V> IntFunction<V> memo(Document document, Function<Appearance, V> work) {
    Map<Appearance, V> known = new HashMap<>();
    // A look's hash takes a while, so its identity is tried first.
    IntMemo<Function<Look, V>> byMesh =
        new IntMemo<>(mesh ->
            new IdentityMemo<>(look -> known.computeIfAbsent(new Appearance(mesh, look), work)));
    return node -> byMesh.get(document.nodes().mesh(node)).apply(document.look(node));
  }
}
