package dev.diorama.editor.feature.library;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.Axis;
import dev.diorama.editor.tool.Stamp;
import dev.diorama.editor.tool.SurfacePicker;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/**
 * A library model as a stamp. On a wall it stays upright, faces out, and has its back on the wall.
 */
public record ModelStamp(LibraryModel model, Bounds box) implements Stamp {
  public static ModelStamp of(World world, int model) {
    return new ModelStamp(world.document().library().require(model), world.modelBounds(model));
  }

  @Override
  public String title() {
    return model.name();
  }

  @Override
  public Edit at(SurfacePicker.SurfacePoint surface, double turn, boolean leaning) {
    Quaterniond own = new Quaterniond().rotationY(Math.toRadians(turn));
    if (leaning || !surface.isOnWall() || box.isEmpty()) {
      return new Place(
          model.root(),
          surface.point(),
          leaning
              ? new Quaterniond().rotationTo(Axis.Y.direction(), surface.normal()).mul(own)
              : own);
    }
    Quaterniond outward =
        new Quaterniond().rotationY(Math.atan2(surface.normal().x(), surface.normal().z()));
    Bounds turned = box.transformed(new Matrix4x3d().rotation(own));
    // A flat thing, such as a poster, would flicker on the wall itself.
    double clearance = turned.size().z < SurfacePicker.CLEARANCE ? SurfacePicker.CLEARANCE : 0;
    return new Place(
        model.root(),
        new Vector3d(0, 0, clearance - turned.minZ()).rotate(outward).add(surface.point()),
        outward.mul(own));
  }
}
