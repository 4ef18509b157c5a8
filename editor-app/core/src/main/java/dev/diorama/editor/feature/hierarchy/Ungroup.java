package dev.diorama.editor.feature.hierarchy;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.ColumnComponent;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.ReferenceListType;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

@Doc(
    "Puts the children of nodes in their place, and selects them. A node that was only a group goes, and presets and recipes that named it name its children.")
public record Ungroup(Targets nodes) implements Edit {

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Nodes all = document.nodes();
    Reparenting reparenting = new Reparenting(draft);
    IntList freed = new IntList();
    IntList emptied = new IntList();
    Map<Integer, Ids> childrenByGroup = new HashMap<>();
    for (int group : nodes.topsIn(draft).stream().toArray()) {
      Ids children = Ids.of(all.children(group).stream().filter(document::isLive));
      if (!children.isEmpty()) {
        Unpack.unpack(draft, group);
        children.forEach(child -> {
          reparenting.move(child, all.parent(group), group);
          inheritExportFlags(draft, group, child);
          freed.add(child);
        });
        childrenByGroup.put(group, children);
        if (all.mesh(group) < 0 && all.rest(group).isEmpty()) {
          emptied.add(group);
        }
      }
    }
    if (!freed.isEmpty()) {
      reparenting.finish();
      draft.settle();
      emptied.toIds().forEach(draft::delete);
      draft.made(freed.toIds());
      redirectReferences(draft, childrenByGroup);
    }
  }

  /** A list that names a group gets its children, and keeps the group only if that is left. */
  private static void redirectReferences(Draft draft, Map<Integer, Ids> childrenByGroup) {
    var toChildren =
        new ReferenceListType.OneToMany((kind, row) ->
            kind == Kind.NODE && childrenByGroup.containsKey(row)
                ? IntStream.concat(
                    IntStream.of(row).filter(node -> !draft.is(Flag.DELETED, node)),
                    childrenByGroup.get(row).stream())
                : IntStream.of(row));
    draft.renumberReferences(ColumnComponent.class::isInstance, toChildren);
  }

  private static void inheritExportFlags(Draft draft, int group, int child) {
    Document document = draft.before();
    boolean hasOwnInstancing =
        document.is(Flag.INSTANCED, child) || document.is(Flag.NEVER_INSTANCED, child);
    for (Flag flag : Flag.OF_EXPORTS) {
      if (document.is(flag, group) && (flag == Flag.NOT_EXPORTED || !hasOwnInstancing)) {
        draft.set(flag, child, true);
      }
    }
  }
}
