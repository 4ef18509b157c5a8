package dev.diorama.editor.edit;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.gameplay.Role;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Stands a marker or a volume on a point, and selects it. */
public record AddMarker(Role role, Vector3dc ground) implements Edit {
  /** Enough for a person to walk into. */
  private static final double VOLUME_SIDE = 2;

  @Override
  public String label() {
    return "Add " + role.word();
  }

  @Override
  public void apply(Draft draft) {
    int node = draft.addGroup(role.word(), -1);
    draft.nodes().setRest(node, role.node());
    draft.nodes().setTranslation(node, ground);
    if (role == Role.VOLUME) {
      draft.nodes().setTranslation(node, ground.add(0, VOLUME_SIDE / 2, 0, new Vector3d()));
      draft.nodes().setScale(node, new Vector3d(VOLUME_SIDE));
    }
    draft.select(Selection.of(node));
  }
}
