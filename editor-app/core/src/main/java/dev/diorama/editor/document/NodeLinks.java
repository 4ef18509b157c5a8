package dev.diorama.editor.document;

import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.References;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Properties that name another node. Their value is an object with the node's row, which {@link
 * References} keeps right in copies, files and exports.
 */
public final class NodeLinks {
  /** A property of one node, and the node that it names. */
  public record Link(int from, String property, int to) {}

  private NodeLinks() {}

  /** For -1, a link that names nothing yet. */
  public static JsonObject to(int node) {
    return JsonObject.EMPTY.with(
        References.LINKED_NODE, node < 0 ? Json.Literal.NULL : Json.of(node));
  }

  public static boolean isLink(@Nullable Json value) {
    return value instanceof JsonObject object && object.has(References.LINKED_NODE);
  }

  /** -1 if the value names none. */
  public static int row(@Nullable Json value) {
    return value instanceof JsonObject object
            && object.get(References.LINKED_NODE) instanceof Json.Numeral row
        ? (int) row.value()
        : -1;
  }

  /**
   * Those between live nodes. In a placed prefab they lead to its own parts. It takes a pass over
   * the nodes that have extras.
   */
  public static List<Link> all(Document document) {
    List<Link> stored = new ArrayList<>();
    BitSet named = new BitSet();
    IdentityMemo<JsonObject, List<String>> linking =
        new IdentityMemo<>(node ->
            ExtrasValue.properties(node).stream()
                .filter(key -> row(ExtrasValue.property(key).in(node)) >= 0)
                .toList());
    document
        .nodes()
        .rests()
        .forEachRow(node -> {
          for (String key :
              document.isLive(node)
                  ? linking.apply(document.nodes().rest(node))
                  : List.<String>of()) {
            stored.add(
                new Link(node, key, row(ExtrasValue.property(key).in(resolved(document, node)))));
            named.set(stored.getLast().to());
          }
        });
    Counterparts copies = new Counterparts(document, named);
    return stored.stream()
        .map(link ->
            new Link(
                link.from,
                link.property,
                copies.near(link.to, document.placements().get(link.from))))
        .filter(link -> document.isLive(link.to))
        .toList();
  }

  /** A node's JSON, with each link to a prefab's part leading to the nearest copy of that part. */
  public static JsonObject resolved(Document document, int node) {
    return rewritten(
        document.nodes().rest(node),
        link -> {
          for (int above = node;
              document.isTemplate(row(link)) && document.prefabs().original(above) >= 0;
              above = document.nodes().parent(above)) {
            OptionalInt copy =
                document.subtrees(Ids.of(above)).stream()
                    .filter(part -> document.isCopyOf(part, row(link)))
                    .findFirst();
            if (copy.isPresent()) {
              return to(copy.getAsInt());
            }
          }
          return link;
        });
  }

  /** A node's JSON with each link's value put through a function. */
  public static JsonObject rewritten(JsonObject node, UnaryOperator<JsonObject> change) {
    JsonObject result = node;
    for (String key : areIn(node) ? ExtrasValue.properties(node) : List.<String>of()) {
      if (ExtrasValue.property(key).in(node) instanceof JsonObject link && row(link) >= 0) {
        result = ExtrasValue.property(key).set(result, change.apply(link));
      }
    }
    return result;
  }

  public static boolean areIn(JsonObject node) {
    JsonObject extras = node.object(ExtrasValue.EXTRAS);
    for (int at = 0; at < extras.size(); at++) {
      if (isLink(extras.value(at))) {
        return true;
      }
    }
    return false;
  }

  /** For an export: readers that do not keep glTF's indices can go by names. */
  public static JsonObject withNames(JsonObject node, Nodes nodes) {
    return rewritten(node, link -> link.with("name", nodes.name(row(link))));
  }
}
