package dev.diorama.editor.document;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Kind;
import java.util.Locale;
import java.util.stream.Collectors;

/** Nodes as messages and lists name them. */
public final class NodeNames {
  private static final int MAX_LISTED = 5;

  private NodeNames() {}

  /** A node's {@link #whole} name, on one line. */
  public static String of(Document document, int node) {
    return whole(document, node).replace('\n', ' ').replace('\r', ' ');
  }

  /** A node's name; for one that has none, its mesh's name or its number. */
  public static String whole(Document document, int node) {
    String name = document.nodes().name(node);
    int mesh = name.isEmpty() ? document.nodes().mesh(node) : -1;
    if (mesh >= 0 && document.model().table(Kind.MESH).has(mesh)) {
      name = document.model().table(Kind.MESH).get(mesh).name();
    }
    return name.isEmpty() ? "node " + node : name;
  }

  /** Such as "door, hinge and 12 more". */
  public static String listed(Document document, Ids nodes) {
    String some =
        nodes.stream()
            .limit(MAX_LISTED)
            .mapToObj(node -> of(document, node))
            .collect(Collectors.joining(", "));
    return nodes.size() <= MAX_LISTED
        ? some
        : String.format(Locale.ROOT, "%s and %,d more", some, nodes.size() - MAX_LISTED);
  }
}
