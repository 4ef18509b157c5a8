package dev.diorama.editor.spatial;

import dev.diorama.assets.model.Nodes;
import java.util.Map;

/**
 * A document's nodes as they stand at one moment.
 *
 * @param nodes the document's, with the transforms that animations give them
 * @param weights by node, the morph weights that animations give it
 * @param time in seconds
 */
public record Pose(Nodes nodes, Map<Integer, float[]> weights, double time) {
  /** As the document has them. */
  static Pose rest(Nodes nodes) {
    return new Pose(nodes, Map.of(), 0);
  }
}
