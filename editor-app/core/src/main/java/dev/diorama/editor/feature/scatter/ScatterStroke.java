package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.scatter.ScatterLayout.Dab;
import dev.diorama.editor.feature.terrain.Earthwork;
import dev.diorama.editor.tool.OverlayShape;
import dev.diorama.editor.tool.SurfacePicker;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * One stroke of the scatter brush. It covers what its centre passes over and the copies of that
 * within reach, and keeps clear of whatever else stands there: grass, say, but no road or house.
 */
final class ScatterStroke extends Brush.Stroke {
  private final ScatterOptions options;
  private final int root;
  private final IntPredicate isSurface = Recipes.surfaces(world.document());
  private final BitSet coveredMeshes = new BitSet();
  private final BitSet reached = new BitSet();
  private final BitSet obstacles = new BitSet();

  /** {@code root} is that of the scatter to add to, or -1 for a new one. */
  ScatterStroke(Brush brush, ScatterOptions options, int root) {
    super(brush, OverlayShape.Colour.ADDING);
    this.options = options;
    this.root = root;
    Scattering painted = Scattering.COMPONENT.get(world.document(), root);
    if (painted != null) {
      painted.over().forEach(this::coverCopiesOf);
    }
  }

  private void coverCopiesOf(int node) {
    int mesh = world.document().nodes().mesh(node);
    if (mesh >= 0) {
      coveredMeshes.set(mesh);
    }
  }

  @Override
  void touched(Dab dab, int under) {
    // A stroke that only crosses a road or a lake is not meant for it.
    if (dabs.size() == 1
        || under < 0
        || !(Recipes.of(world.document(), Recipes.whole(world.document(), under))
            instanceof Earthwork)) {
      coverCopiesOf(under);
    }
    Vector3dc centre = dab.centre();
    index()
        .forEachIntersecting(
            dab.reach(),
            node -> {
              if (isSurface.test(node)) {
                reached.set(node);
                // What lies below is no obstacle, and nor is a sky or a canopy over the brush.
                Bounds box = world.bounds(node);
                if (box.maxY() > centre.y() - 0.1 * dab.radius()
                    && !box.contains(centre.x(), box.minY(), centre.z())) {
                  obstacles.set(node);
                }
              }
            });
  }

  @Override
  Edit edit() {
    Matrix4x3d toRoot =
        (root < 0
                ? new Matrix4x3d()
                    .translation(Decimals.round(new Vector3d(dabs.getFirst().centre())))
                : world.matrix(root, new Matrix4x3d()))
            .invert();
    double scale = toRoot.getScale(new Vector3d()).x;
    List<Dab> touches =
        dabs.stream()
            .map(dab ->
                new Dab(
                    toRoot
                        .transformPosition(dab.centre(), new Vector3d())
                        .mul(1e3)
                        .round()
                        .div(1e3, 1e3, 1e3),
                    Decimals.rounded(dab.radius() * scale),
                    dab.onGround()))
            .toList();
    IntPredicate isCovered = node -> coveredMeshes.get(world.document().nodes().mesh(node));
    Ids over = inputs(reached.stream().filter(isCovered));
    Ids avoid = inputs(obstacles.stream().filter(isCovered.negate()));
    return root < 0
        ? options
            .command(options.area(touches), dabs.getFirst().centre(), over, avoid, 0, true)
            .orElseThrow()
        : new PaintScatter(root, touches, over, avoid);
  }

  private Ids inputs(IntStream nodes) {
    return Ids.of(
        nodes
            .map(node ->
                Recipes.maker(world.document(), node) < 0
                    ? node
                    : SurfacePicker.input(world.document(), node))
            .distinct());
  }
}
