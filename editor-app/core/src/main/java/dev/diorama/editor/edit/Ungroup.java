package dev.diorama.editor.edit;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Preset;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.World;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts the children of the selected nodes in their place, and selects them. A node that was only a
 * group goes; one that has a mesh, a camera or data of its own stays. What it meant for exports
 * passes to the children.
 */
public record Ungroup(World recent) implements Edit.OnSelection {
  @Override
  public String label() {
    return "Ungroup";
  }

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Nodes nodes = document.nodes();
    Hierarchy hierarchy = new Hierarchy(draft, recent);
    IntList freed = new IntList();
    IntList emptied = new IntList();
    Map<Integer, Ids> heirs = new HashMap<>();
    for (int group : draft.selection().tops(nodes).stream().toArray()) {
      Ids children = Ids.of(nodes.children(group).stream().filter(document::isLive));
      children.forEach(child -> {
        hierarchy.move(child, nodes.parent(group), group);
        freed.add(child);
      });
      if (!children.isEmpty()) {
        Unpack.unpack(draft, group);
        children.forEach(child -> inheritMarks(draft, group, child));
        heirs.put(group, children);
        if (nodes.mesh(group) < 0 && nodes.rest(group).isEmpty()) {
          emptied.add(group);
        }
      }
    }
    if (!freed.isEmpty()) {
      hierarchy.finish();
      draft.settle();
      emptied.toIds().forEach(draft::delete);
      draft.select(Selection.of(freed.toIds()));
      followInPresets(draft, heirs);
    }
  }

  private static void inheritMarks(Draft draft, int group, int child) {
    Document document = draft.before();
    boolean decides =
        document.is(Flag.INSTANCED, child) || document.is(Flag.NEVER_INSTANCED, child);
    for (Flag flag : Flag.OF_EXPORTS) {
      if (document.is(flag, group) && (flag == Flag.NOT_EXPORTED || !decides)) {
        draft.set(flag, child, true);
      }
    }
  }

  private static void followInPresets(Draft draft, Map<Integer, Ids> heirs) {
    List<Preset> presets = Preset.all(draft.before());
    List<Preset> following =
        presets.stream()
            .map(preset -> preset.withHeirs(heirs, node -> !draft.is(Flag.DELETED, node)))
            .toList();
    if (!following.equals(presets)) {
      draft.setPreference(Preset.KEY, Preset.json(following.stream()));
    }
  }
}
