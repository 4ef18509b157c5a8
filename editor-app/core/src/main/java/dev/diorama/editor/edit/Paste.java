package dev.diorama.editor.edit;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelMerger;
import dev.diorama.assets.model.Reachability;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.GltfPassthrough;
import dev.diorama.editor.document.Marks;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.gameplay.Defaults;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts copied nodes among the roots, where they were in the world, and selects them.
 *
 * @param copied if they were copied in this window, a state in which they are selected roots. While
 *     all that they use is still in the document, they keep their looks and their library models.
 * @param flattened the same nodes as a model that stands alone, for any other case
 */
public record Paste(@Nullable State copied, Supplier<Model> flattened) implements Edit {
  @Override
  public String label() {
    return "Paste";
  }

  @Override
  public void apply(Draft draft) {
    Ids roots = copied != null && fits(copied, draft.before()) ? copy(copied, draft) : merge(draft);
    roots.forEach(root -> draft.attach(root, -1));
    draft.select(Selection.of(roots));
  }

  private static Ids copy(State copied, Draft draft) {
    Copier copier = new Copier(draft, copied.document());
    int first = draft.nodes().size();
    Ids roots =
        Ids.of(copied.selection().tops(copied.document().nodes()).stream().map(copier::copy));
    // The nodes that a recipe or a plain copy leads back to may have been undone since.
    Document pasted = draft.build();
    for (int node = first; node < pasted.nodes().size(); node++) {
      var recipe = pasted.scatters().recipes().get(node);
      draft.setRecipe(
          node,
          recipe == null
              ? null
              : recipe.withNodes(ids -> Ids.of(ids.stream().filter(id -> id < first))));
      if (pasted.origins().original(node) >= first) {
        draft.origins().clear(node);
      }
    }
    catchUpWithDefaults(draft, copied.document(), pasted, first);
    return roots;
  }

  /** A default that has changed since the copying must not come back as an override. */
  private static void catchUpWithDefaults(Draft draft, Document then, Document now, int first) {
    Map<Integer, Function<JsonObject, JsonObject>> followers = new HashMap<>();
    for (int node = first; node < now.nodes().size(); node++) {
      if (now.template(node) >= 0) {
        var following =
            followers.computeIfAbsent(
                now.template(node),
                row -> Defaults.following(then.nodes().rest(row), now.nodes().rest(row)));
        draft.nodes().setRest(node, following.apply(now.nodes().rest(node)));
      }
    }
  }

  private Ids merge(Draft draft) {
    Model model = flattened.get();
    GltfPassthrough baggage = GltfPassthrough.ofImported(model);
    int first = draft.nodes().size();
    ModelMerger.Mapping mapping =
        new ModelMerger(draft.model()).append(model, baggage.canShare(), Map.of());
    draft.opened().add(baggage.mapped(mapping));
    for (int node = 0; node < model.nodes().size(); node++) {
      draft.nameUniquely(first + node, model.nodes().name(node));
    }
    Marks.restore(model, draft, first);
    return mapping.apply(Kind.NODE, model.roots());
  }

  /** Undo gives ids out again, so everything that the nodes lead to must be the very same. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean fits(State copied, Document now) {
    Document then = copied.document();
    BitSet nodes = copied.selection().withDescendants(then);
    Reachability reach = new Reachability(then.model());
    reach.addNodes(nodes);
    BitSet templates = new BitSet();
    for (int node : nodes.stream().toArray()) {
      then.look(node).reach(reach);
      for (int original :
          new int[] {then.origins().original(node), then.prefabs().original(node)}) {
        if (then.isTemplate(original)) {
          templates.set(original);
        }
      }
    }
    return templates.stream()
            .allMatch(row ->
                now.flags().get(row) == then.flags().get(row)
                    && now.nodes().mesh(row) == then.nodes().mesh(row)
                    && now.nodes().name(row).equals(then.nodes().name(row)))
        && Kind.TABLES.stream()
            .allMatch(kind ->
                reach.of(kind).stream()
                    .allMatch(id ->
                        now.model().table(kind).entries().get(id)
                            == then.model().table(kind).get(id)));
  }
}
