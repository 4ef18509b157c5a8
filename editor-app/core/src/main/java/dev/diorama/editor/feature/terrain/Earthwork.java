package dev.diorama.editor.feature.terrain;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.Spline;
import dev.diorama.editor.feature.recipe.Recipe;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The recipe of a curve that cuts and fills the terrain under it. The sculpted heights stay as they
 * are.
 */
public interface Earthwork extends Recipe {
  /**
   * The height that it gives the ground at one point.
   *
   * @param distance from its edge, and negative within it
   * @param share from 1, where the ground is to have this height, to 0 where it stays as it is
   */
  record Level(double distance, double height, double share) {}

  /** Gives the {@link Level} at a point. */
  @FunctionalInterface
  interface Levels {
    Level at(double x, double z);
  }

  /**
   * One stretch of it. Where several reach a point, the nearest counts.
   *
   * @param hash of all that its levels depend on
   */
  record Stretch(Bounds reach, long hash, Levels levels) {}

  /** The spline is in the terrain's space. */
  List<Stretch> stretches(Spline spline, Heightfield sculpted);

  /** How much its levels count where they meet another's. */
  double weight();

  @Override
  default IntStream watched(Document document, int root) {
    Curve curve = Curve.COMPONENT.get(document, root);
    return IntStream.concat(
        IntStream.of(root),
        curve == null
            ? IntStream.empty()
            : Ground.sources(document, curve.over()).filter(node -> node >= 0));
  }

  @Override
  default boolean isOnePiece() {
    return true;
  }
}
