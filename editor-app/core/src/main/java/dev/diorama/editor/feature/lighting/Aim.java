package dev.diorama.editor.feature.lighting;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.Placing;
import dev.diorama.editor.value.Doc;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

@Doc(
    "Turns lights or cameras where they stand, so that each points its -Z axis at a place and is upright.")
public record Aim(Targets nodes, @Doc(unit = "m") Vector3dc target) implements Edit {
  @Override
  public void apply(Draft draft) {
    Placing placing = new Placing(draft);
    nodes
        .selectionIn(draft)
        .tops(draft.before().nodes())
        .forEach(node -> {
          Matrix4x3d matrix = placing.world().matrix(node, new Matrix4x3d());
          Vector3d position = matrix.getTranslation(new Vector3d());
          if (position.distance(target) > 1e-9) {
            placing.put(
                node,
                new Matrix4x3d()
                    .translationRotateScale(
                        position,
                        Camera.lookingAt(position, target, 1).orientation(),
                        matrix.getScale(new Vector3d())));
          }
        });
  }
}
