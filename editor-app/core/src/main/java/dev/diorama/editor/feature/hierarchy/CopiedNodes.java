package dev.diorama.editor.feature.hierarchy;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.Scene;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.DetachedTrees;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.DocumentMerger;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.GltfComponents;
import dev.diorama.editor.document.GltfPassthrough;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.document.UnusedEntries;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What a copy puts on the clipboard: a document whose roots are the copied nodes, with only what
 * they use.
 */
public record CopiedNodes(Document document) implements Change {
  public static CopiedNodes of(State state, Targets nodes, EditContext context) {
    Draft draft = state.draft(context);
    Selection copied = nodes.selectionIn(draft);
    new Reparent(Targets.of(copied), -1, -1).apply(draft);
    Document lifted = draft.settle();
    BitSet wanted = lifted.nodes().withAncestors(copied.withDescendants(lifted));
    BitSet models = usedModels(lifted, wanted);
    BitSet templates = lifted.subtrees(Ids.of(models.stream()));
    wanted.or(DetachedTrees.namedBy(lifted, node -> wanted.get(node) || templates.get(node)));
    for (int node = 0; node < lifted.nodes().size(); node++) {
      if (lifted.nodes().parent(node) < 0 && !wanted.get(node) && !models.get(node)) {
        draft.delete(node);
        Library.DEFINITION.set(draft, node, null);
      }
    }
    clearProjectState(draft, wanted);
    UnusedEntries.applyToImagesToo(draft);
    return new CopiedNodes(draft.build());
  }

  /** Drops what belongs to the project as a whole, but for the clips that move these nodes. */
  private static void clearProjectState(Draft draft, BitSet nodes) {
    Document document = draft.before();
    for (EntityType type : List.of(EntityType.SETTINGS, EntityType.PRESET, EntityType.CONFLICT)) {
      document.components(type).forEach(component -> clear(draft, component));
    }
    clear(draft, Library.KEPT);
    draft.model().scenes().replaceAll(scene -> new Scene(scene.roots()));
    Library.OPENED
        .column(document)
        .forEachRow(row -> {
          GltfPassthrough file = Objects.requireNonNull(Library.OPENED.get(document, row));
          Library.OPENED.set(draft, row, clipsOnly(document, file, nodes));
        });
  }

  private static void clear(Draft draft, Component<?> component) {
    component.column(draft.before()).forEachRow(row -> component.set(draft, row, null));
  }

  /** The roots of the templates that these nodes need, directly or not. */
  private static BitSet usedModels(Document document, BitSet nodes) {
    List<Component<?>> referring =
        document.components(EntityType.NODE).stream()
            .filter(each -> each.type().hasReferences() && !each.equals(GltfComponents.MESH))
            .toList();
    BitSet roots = new BitSet();
    for (BitSet fresh = nodes; !fresh.isEmpty(); ) {
      BitSet named = new BitSet();
      for (Component<?> component : referring) {
        fresh.stream().forEach(node -> addTemplates(component, document, node, named));
      }
      Ids more =
          Ids.of(
              document.nodes().withAncestors(named).stream()
                  .filter(row -> document.nodes().parent(row) < 0 && !roots.get(row)));
      more.forEach(roots::set);
      fresh = document.subtrees(more);
    }
    return roots;
  }

  private static <T> void addTemplates(
      Component<T> component, Document document, int node, BitSet found) {
    T value = component.get(document, node);
    if (value != null) {
      component
          .type()
          .forEachReference(
              value,
              (kind, row) -> {
                if (kind == Kind.NODE && document.isTemplate(row)) {
                  found.set(row);
                }
              });
    }
  }

  private static GltfPassthrough clipsOnly(Document document, GltfPassthrough file, BitSet nodes) {
    BitSet moved = (BitSet) nodes.clone();
    nodes.stream().map(document.originals()::get).filter(row -> row >= 0).forEach(moved::set);
    Ids clips =
        Ids.of(
            file.spare().getOrDefault(Kind.ANIMATION, Ids.EMPTY).stream()
                .filter(id ->
                    id >= 0
                        && References.to(
                                Kind.NODE,
                                Kind.ANIMATION,
                                document.model().field(Kind.ANIMATION, id).object())
                            .stream()
                            .anyMatch(moved::get)));
    return GltfPassthrough.of(file.resolvedRoot(), Map.of(Kind.ANIMATION, clips), Map.of(), false);
  }

  @Override
  public String label() {
    return "Paste";
  }

  /** Puts them among the roots, where they were in the world. */
  @Override
  public void apply(Draft draft) {
    Ids roots = new DocumentMerger(draft, document, true).nodes(document.roots());
    roots.forEach(root -> draft.attach(root, -1));
    draft.made(Ids.of(roots.stream().filter(root -> !draft.is(Flag.DELETED, root))));
  }
}
