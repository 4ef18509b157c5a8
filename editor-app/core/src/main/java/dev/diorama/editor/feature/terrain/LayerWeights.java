package dev.diorama.editor.feature.terrain;

import dev.diorama.editor.feature.recipe.InputHash;
import java.util.List;
import org.joml.Vector3dc;

/** A terrain's splat map: the weight of each layer, from its rule and from the paint over that. */
final class LayerWeights {
  /** How far noise moves the edges between layers. */
  private static final double RAGGEDNESS = 2;

  private final List<Layer> layers;
  private final TileMap paint;
  private final InputHash rulesHash;

  LayerWeights(List<Layer> layers, TileMap paint) {
    this.layers = layers;
    this.paint = paint;
    InputHash hash = InputHash.START;
    for (Layer layer : layers) {
      hash =
          hash.with(layer.rule().name())
              .with(layer.minSlope())
              .with(layer.maxSlope())
              .with(layer.minAltitude())
              .with(layer.maxAltitude());
    }
    rulesHash = hash;
  }

  /** Of the rules, and of the paint in a range. */
  long hash(GridRange range) {
    return rulesHash.with(paint.hash(range)).value();
  }

  /**
   * Writes the weights at a grid point, and returns the heaviest layer. Paint comes first, and the
   * rules share what it leaves, from the last layer to the first.
   *
   * @param normal with a Y of 1
   * @param verge as in {@link GradedTile}
   */
  int weigh(int i, int j, double height, Vector3dc normal, double verge, double[] weights) {
    long painted = paint.getLong(i, j);
    double slope = degrees(Math.sqrt(normal.x() * normal.x() + normal.z() * normal.z()));
    double left = 1;
    for (int layer = 0; layer < layers.size(); layer++) {
      weights[layer] = ((painted >>> (8 * layer)) & 255) / 255.0;
      left -= weights[layer];
    }
    int heaviest = layers.size() - 1;
    for (int layer = layers.size() - 1; layer >= 0; layer--) {
      double covered =
          Math.max(left, 0) * (layer == 0 ? 1 : layers.get(layer).coverage(slope, height, verge));
      left -= covered;
      weights[layer] = ragged(weights[layer] + covered, i, j, layer);
      heaviest = weights[layer] > weights[heaviest] ? layer : heaviest;
    }
    return heaviest;
  }

  /** Adds noise to a weight between 0 and 1, so that the edges between layers are uneven. */
  private static double ragged(double weight, int i, int j, int layer) {
    if (weight <= 0 || weight >= 1) {
      return weight;
    }
    double noise =
        Noise.at(i / 1.7, j / 1.7, layer) * 0.55 + Noise.at(i / 6.1, j / 6.1, layer) * 0.45;
    return weight + RAGGEDNESS * weight * (1 - weight) * Math.clamp(noise, -0.5, 0.5);
  }

  /** The arc tangent to a quarter of a degree, at a tenth of its cost. */
  private static double degrees(double gradient) {
    double t = gradient > 1 ? 1 / gradient : gradient;
    double angle = t * (45 + 15.64 * (1 - t));
    return gradient > 1 ? 90 - angle : angle;
  }
}
