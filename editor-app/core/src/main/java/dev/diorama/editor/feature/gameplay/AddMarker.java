package dev.diorama.editor.feature.gameplay;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Role;
import dev.diorama.editor.value.Doc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

@Doc(
    "Stands a marker, such as a spawn point, or a volume, such as a trigger, on a point, and selects it. A volume's size is its scale. Answers with its key as `node`.")
public record AddMarker(
    @Doc(otherwise = "\"marker\"") Role role,
    String name,
    @Doc(unit = "m", otherwise = "[0, 0, 0]") Vector3dc position)
    implements Edit {
  /** Enough for a person to walk into. */
  private static final double VOLUME_SIDE = 2;

  @Override
  public String label() {
    return "Add " + role.word();
  }

  @Override
  public void apply(Draft draft) {
    double side = role == Role.VOLUME ? VOLUME_SIDE : 1;
    int node =
        draft.addNode(
            name,
            role.word(),
            position.add(0, role == Role.VOLUME ? side / 2 : 0, 0, new Vector3d()));
    draft.nodes().setRest(node, role.node());
    draft.nodes().setScale(node, new Vector3d(side));
  }
}
