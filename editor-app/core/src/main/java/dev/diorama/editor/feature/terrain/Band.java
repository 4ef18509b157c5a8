package dev.diorama.editor.feature.terrain;

import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.feature.recipe.GeneratedMeshes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One material slot of a terrain: where a layer lies alone, or where it is the heaviest and another
 * has some share. Each is convex in the layers' weights, so a triangle's part of it is found by
 * clipping.
 *
 * @param step from 1 to {@link #STEPS} as the share of {@code secondary} grows; 0 for the layer
 *     alone
 */
record Band(int layer, int secondary, int step) {
  /**
   * The number of blended bands on each side of an edge between layers. Each costs triangles, and a
   * texture for each pair of layers that meet.
   */
  static final int STEPS = 2;

  static final int COUNT = Layer.MAX_COUNT * Layer.MAX_COUNT * (STEPS + 1);

  /**
   * The width of a band, as a share of the secondary layer. The band of a layer alone is half as
   * wide.
   */
  private static final double WIDTH = 1.0 / (2 * STEPS + 1);

  private static final List<Band> ALL =
      IntStream.range(0, COUNT)
          .mapToObj(index ->
              new Band(
                  index / (STEPS + 1) / Layer.MAX_COUNT,
                  index / (STEPS + 1) % Layer.MAX_COUNT,
                  index % (STEPS + 1)))
          .toList();

  /**
   * The half-space of weights in which {@code layer} weighs at least {@code ratio} times as much as
   * {@code other}.
   */
  record HalfSpace(int layer, int other, double ratio) {
    double signedDistance(double[] weights) {
      return weights[layer] - ratio * weights[other];
    }
  }

  static Band of(int index) {
    return ALL.get(index);
  }

  /** The index of a layer's band. With a step of 0, the secondary layer is ignored. */
  static int index(int layer, int secondary, int step) {
    return (layer * Layer.MAX_COUNT + (step == 0 ? layer : secondary)) * (STEPS + 1) + step;
  }

  /** The index of the band that a point lies in. Its weights are one for each layer. */
  static int at(double[] weights, int heaviest) {
    int secondary = heaviest;
    double most = 0;
    for (int layer = 0; layer < weights.length; layer++) {
      if (layer != heaviest && weights[layer] > most) {
        secondary = layer;
        most = weights[layer];
      }
    }
    return index(
        heaviest,
        secondary,
        Math.min((int) (most / (most + weights[heaviest]) / WIDTH + 0.5), STEPS));
  }

  /** The secondary layer's weight over the main one's, where a step ends. */
  private static double ratio(int step) {
    double share = (step + 0.5) * WIDTH;
    return step == STEPS ? 1 : share / (1 - share);
  }

  /** The half-spaces whose intersection is this band, on a terrain with so many layers. */
  List<HalfSpace> bounds(int layers) {
    List<HalfSpace> bounds = new ArrayList<>();
    if (step > 0) {
      bounds.add(new HalfSpace(secondary, layer, ratio(step - 1)));
      bounds.add(new HalfSpace(layer, secondary, 1 / ratio(step)));
    }
    for (int other = 0; other < layers; other++) {
      if (other != layer && other != secondary) {
        bounds.add(new HalfSpace(secondary, other, step == 0 ? 1 / ratio(0) : 1));
      }
    }
    return bounds;
  }

  SlotLook look(List<Layer> layers, GeneratedMeshes out) {
    Layer own = layers.get(layer);
    Layer other = layers.get(secondary);
    return step == 0
        ? own.look()
        : own.look()
            .withMix(
                new SlotLook.Mix(
                    out.material(other.look()),
                    other.texture(),
                    other.tint(),
                    Math.clamp(
                        Math.round(own.repeat() / other.repeat()), 1, SlotLook.Mix.MAX_REPEATS),
                    step * WIDTH));
  }
}
