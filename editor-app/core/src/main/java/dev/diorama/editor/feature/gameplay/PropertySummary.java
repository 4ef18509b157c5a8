package dev.diorama.editor.feature.gameplay;

import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Defaults;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.document.Selection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The gameplay data of some nodes, side by side.
 *
 * @param hasMore whether there are more properties than are listed
 * @param nameless see {@link ExtrasValue#nameless}; the first one's
 * @param solid null if none of the nodes can collide
 */
public record PropertySummary(
    List<Property> properties, boolean hasMore, @Nullable Json nameless, @Nullable Solid solid) {
  private static final int MAX_SHOWN = 100;

  /**
   * One property.
   *
   * @param value the first node's that has it, else the default that all have dropped
   * @param isOverridden whether any copy differs from a default
   */
  public record Property(
      String key, Json value, boolean isMixed, boolean isOverridden, boolean isDropped) {}

  /**
   * The collision.
   *
   * @param node the one whose collision this is
   */
  public record Solid(int node, Collision collision, boolean isMixed, boolean isOverridden) {}

  private record Pair(JsonObject own, JsonObject defaults) {}

  /** There must be at least one node. */
  public static PropertySummary of(Document document, Selection nodes) {
    List<Pair> pairs = new ArrayList<>();
    IdentityMemo<JsonObject, Consumer<JsonObject>> noting =
        new IdentityMemo<>(
            defaults -> IdentityMemo.visiting(own -> pairs.add(new Pair(own, defaults))));
    IntStream.concat(IntStream.of(nodes.active()), nodes.stream())
        .forEach(
            node -> noting.apply(Defaults.of(document, node)).accept(document.nodes().rest(node)));
    Set<String> keys = new LinkedHashSet<>();
    for (Pair pair : pairs) {
      for (JsonObject json : List.of(pair.defaults(), pair.own())) {
        if (keys.size() <= MAX_SHOWN && !keys.containsAll(json.object(ExtrasValue.EXTRAS).keys())) {
          keys.addAll(ExtrasValue.properties(json));
        }
      }
    }
    return new PropertySummary(
        keys.stream().limit(MAX_SHOWN).map(key -> property(key, pairs)).toList(),
        keys.size() > MAX_SHOWN,
        pairs.stream()
            .map(pair -> ExtrasValue.nameless(pair.own()))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null),
        solid(new Collisions(document), nodes));
  }

  private static Property property(String key, List<Pair> pairs) {
    ExtrasValue extra = ExtrasValue.property(key);
    Json first = extra.in(pairs.getFirst().own());
    Json value = null;
    Json dropped = Json.Literal.NULL;
    boolean mixed = false;
    boolean overridden = false;
    for (Pair pair : pairs) {
      Json own = extra.in(pair.own());
      Json usual = extra.in(pair.defaults());
      value = value == null ? own : value;
      mixed |= !Objects.equals(own, first);
      if (usual != null && !usual.equals(own)) {
        overridden = true;
        dropped = usual;
      }
    }
    return new Property(key, value == null ? dropped : value, mixed, overridden, value == null);
  }

  private static @Nullable Solid solid(Collisions collisions, Selection nodes) {
    BitSet settingNodes = collisions.settingNodes(nodes);
    if (settingNodes.isEmpty()) {
      return null;
    }
    int shown = settingNodes.get(nodes.active()) ? nodes.active() : settingNodes.nextSetBit(0);
    if (!collisions.areUsed()) {
      return new Solid(shown, Collision.Fit.NONE, false, false);
    }
    Collision collision = collisions.of(shown);
    return new Solid(
        shown,
        collision,
        settingNodes.stream().anyMatch(node -> !collisions.of(node).equals(collision)),
        settingNodes.stream()
            .anyMatch(node ->
                !Objects.equals(
                    collisions.own(node), Collision.in(Defaults.of(collisions.document(), node)))));
  }
}
