package dev.diorama.editor.tool;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.document.ScatterLayout;
import dev.diorama.editor.document.ScatterLayout.Dab;
import dev.diorama.editor.edit.AddScatter;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.SetScatter;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * One stroke of the scatter brush. It covers what its centre passes over and the copies of that
 * within reach, and keeps clear of whatever else stands there: grass, say, but no road or house.
 */
final class ScatterStroke extends Brush.Dabbing {
  /** A scatter of more instances takes too long to work out anew at each dab. */
  private static final int LARGE = 1000;

  private final Scatter base;
  private final ScatterLayout.Area area;
  private final int root;
  private final BitSet coveredMeshes = new BitSet();
  private final BitSet reached = new BitSet();
  private final BitSet standing = new BitSet();

  /** {@code root} is that of the scatter to add to, or -1 for a new one. */
  ScatterStroke(Brush brush, Scatter base, int root) {
    super(brush, OverlayShape.Ink.ADDING);
    this.base = base;
    this.root = root;
    area = (ScatterLayout.Area) base.layout();
    area.surfaces().stream().forEach(this::coverLike);
  }

  private void coverLike(int node) {
    int mesh = world.document().nodes().mesh(node);
    if (mesh >= 0) {
      coveredMeshes.set(mesh);
    }
  }

  @Override
  void touched(Dab dab, int under) {
    coverLike(under);
    Vector3dc centre = dab.centre();
    index()
        .forEachMeeting(
            dab.reach(),
            node -> {
              if (!SurfacePicker.isScattered(world.document(), node)) {
                reached.set(node);
                // What lies below is no obstacle, and nor is a sky or a canopy over the brush.
                Bounds box = world.bounds(node);
                if (box.maxY() > centre.y() - 0.1 * dab.radius()
                    && !box.contains(centre.x(), box.minY(), centre.z())) {
                  standing.set(node);
                }
              }
            });
  }

  @Override
  Edit edit() {
    if (root >= 0 && world.document().children(root).size() < LARGE) {
      return added();
    }
    // Alone, with the same seed and origin, the stroke has the spots that it will have in the
    // whole.
    Vector3dc origin = root < 0 ? dabs.getFirst().centre() : world.origin(root, new Vector3d());
    return new AddScatter(
        world,
        "scatter",
        origin,
        recipe(Ids.EMPTY, List.of(), new Matrix4x3d().translation(origin)));
  }

  @Override
  public void finish() {
    if (root >= 0) {
      show(added());
    }
    super.finish();
  }

  private Edit added() {
    return new SetScatter(
        world, root, recipe(area.surfaces(), area.dabs(), world.matrix(root, new Matrix4x3d())));
  }

  private Scatter recipe(Ids earlierSurfaces, List<Dab> earlierDabs, Matrix4x3d place) {
    Matrix4x3d toRoot = place.invert();
    double scale = toRoot.getScale(new Vector3d()).x;
    Stream<Dab> fresh =
        dabs.stream()
            .map(dab ->
                new Dab(
                    toRoot.transformPosition(dab.centre(), new Vector3d()),
                    dab.radius() * scale,
                    dab.onGround()));
    BitSet surfaces = new BitSet();
    earlierSurfaces.forEach(surfaces::set);
    reached.stream()
        .filter(node -> coveredMeshes.get(world.document().nodes().mesh(node)))
        .forEach(surfaces::set);
    BitSet avoided = (BitSet) standing.clone();
    base.avoided().forEach(avoided::set);
    avoided.andNot(surfaces);
    return base.with(
            area.over(
                Ids.of(surfaces.stream()), Stream.concat(earlierDabs.stream(), fresh).toList()))
        .avoiding(Ids.of(avoided.stream()), base.margin());
  }
}
