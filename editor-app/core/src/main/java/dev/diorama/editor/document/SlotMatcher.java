package dev.diorama.editor.document;

import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Carries looks over to other meshes: a slot follows its material's name, or keeps its index. */
public final class SlotMatcher {
  private record Change(Look look, int oldMesh, int newMesh) {}

  private final Model model;
  private final Map<Change, Look> known = new HashMap<>();

  public SlotMatcher(Document document) {
    model = document.model();
  }

  public Look carried(Look look, int oldMesh, int newMesh) {
    return look.isPlain() || oldMesh == newMesh
        ? look
        : known.computeIfAbsent(new Change(look, oldMesh, newMesh), this::carry);
  }

  private Look carry(Change change) {
    List<String> was = materialNames(change.oldMesh());
    List<String> now = materialNames(change.newMesh());
    Look result = Look.PLAIN;
    for (int slot = 0; slot < now.size(); slot++) {
      boolean stayed = slot < was.size() && was.get(slot).equals(now.get(slot));
      int from = stayed ? slot : was.indexOf(now.get(slot));
      if (from < 0 && slot < was.size() && !now.contains(was.get(slot))) {
        from = slot;
      }
      result = from < 0 ? result : result.with(slot, change.look().slot(from));
    }
    return result;
  }

  private List<String> materialNames(int mesh) {
    return model.mesh(mesh).stream()
        .map(primitive -> model.field(Kind.MATERIAL, primitive.material()).object().text("name"))
        .toList();
  }
}
