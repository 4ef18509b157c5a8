package dev.diorama.editor.feature.recipe;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.ColumnComponent;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Feature;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.value.ListType;
import dev.diorama.editor.value.RecordType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A document's recipes and their results. */
public final class Recipes {
  /** What each recipe last made. An instance's row is overridden wherever it differs from this. */
  public static final ColumnComponent<List<Region>> RESULTS =
      new ColumnComponent<>(
          EntityType.NODE,
          "results",
          () -> new ListType<>(RecordType.of(Region.class)),
          Component.Scope.COPIED);

  public static final Feature FEATURE =
      new Feature("Overrides", List.of(RESULTS), List::of, List.of(), List.of(Revert.class));

  private static final int MAX_INSTANCES = 2_000_000;

  private Recipes() {}

  /** Refuses more instances than one recipe or one fill may have. */
  public static void checkCount(double count) {
    if (!(count <= MAX_INSTANCES)) {
      throw new Refusal(
          "That would be about %,.0f instances, and the limit is %,d at a time."
              .formatted(count, MAX_INSTANCES));
    }
  }

  static List<RecipeComponent<?>> kinds(Document document) {
    List<RecipeComponent<?>> kinds = new ArrayList<>();
    for (Component<?> component : document.components(EntityType.NODE)) {
      if (component instanceof RecipeComponent<?> kind) {
        kinds.add(kind);
      }
    }
    return kinds;
  }

  /** Null if the node has none. */
  public static @Nullable Recipe of(Document document, int node) {
    for (RecipeComponent<?> kind : kinds(document)) {
      Recipe recipe = kind.get(document, node);
      if (recipe != null) {
        return recipe;
      }
    }
    return null;
  }

  public static List<Region> results(Document document, int root) {
    return Objects.requireNonNullElse(RESULTS.get(document, root), List.of());
  }

  /** The group whose recipe has made this node or the model that it is a part of; else -1. */
  public static int maker(Document document, int node) {
    int whole = document.whole(node);
    return document.is(Flag.GENERATED, whole) ? document.nodes().parent(whole) : -1;
  }

  /**
   * Whether a recipe has made the node or the model that it is a part of, and has also made up its
   * name.
   */
  public static boolean isAnonymous(Document document, int node) {
    int whole = document.whole(node);
    if (!document.is(Flag.GENERATED, whole)) {
      return false;
    }
    Nodes nodes = document.nodes();
    return whole == node
        ? Instance.isMadeUp(nodes.name(node), document, document.template(node))
        : nodes.names().same(node, nodes.names(), document.template(node))
            && isAnonymous(document, whole);
  }

  /** The group of which the node is only a piece, such as a chunk's terrain; else the node. */
  public static int whole(Document document, int node) {
    int maker = maker(document, node);
    Recipe recipe = maker < 0 ? null : of(document, maker);
    return recipe != null && recipe.isOnePiece() ? maker : node;
  }

  /** Which nodes tools put things on. For one document and one thread. */
  public static IntPredicate surfaces(Document document) {
    Map<Integer, Boolean> known = new HashMap<>();
    return node ->
        maker(document, node) < 0
            || known.computeIfAbsent(
                maker(document, node),
                root ->
                    Optional.ofNullable(of(document, root)).map(Recipe::isSurface).orElse(true));
  }

  /** Makes a plain group of a recipe's, if it is one. */
  public static void remove(Draft draft, int root) {
    Document document = draft.before();
    if (RESULTS.has(document, root)) {
      Optional.ofNullable(of(document, root))
          .ifPresent(recipe -> recipe.ownState().forEach(each -> each.set(draft, root, null)));
      kinds(document).forEach(kind -> kind.set(draft, root, null));
      RESULTS.set(draft, root, null);
      Library.RECIPE_SOURCE.set(draft, root, null);
      document
          .nodes()
          .children(root)
          .forEach(child -> {
            draft.set(Flag.GENERATED, child, false);
            draft.setOrder(EntityType.NODE, child, Double.NaN);
          });
      draft.order(document.nodes().children(root));
    }
  }
}
