package dev.diorama.assets.web;

import dev.diorama.assets.animation.MorphTargets;
import dev.diorama.assets.gltf.BatchableNodes;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.PrimitiveMode;
import dev.diorama.assets.mesh.Regions;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.WorldTransformWalk;
import java.util.BitSet;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Quaterniond;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3f;

/**
 * Narrows the nodes that may be GPU-instanced or batched to those that then still look the same.
 */
final class InstancingFilter {
  /**
   * How far a vertex may move, in metres, when its node's matrix becomes a rotation and a scale of
   * floats.
   */
  static final double MAX_ERROR = 0.1e-3;

  /** A mesh whose vertices are within so many metres of its pivot is always within that error. */
  private static final double SAFE_LEVER = 25;

  /** The most see-through nodes that get a draw call each, which is what lets a page sort them. */
  static final int MAX_SORTED = 4096;

  private InstancingFilter() {}

  /**
   * Leaves out a node whose pivot is too far from its vertices, or whose anchor magnifies a float's
   * error.
   */
  static BitSet precise(Model model, BitSet allowed) {
    Nodes nodes = model.nodes();
    MotionBounds motion = new MotionBounds(model);
    MeshBounds meshes = new MeshBounds(model);
    double[] radii =
        IntStream.range(0, model.size(Kind.MESH))
            .mapToDouble(mesh -> meshes.of(mesh).box().radius())
            .toArray();
    BitSet magnified = new BitSet();
    BitSet doubtful = new BitSet();
    for (int node : motion.order()) {
      int parent = nodes.parent(node);
      if (parent >= 0 && (magnified.get(parent) || motion.worldScale(parent) > 1.001)) {
        magnified.set(node);
      }
      if (allowed.get(node)
          && nodes.mesh(node) >= 0
          && (magnified.get(node)
              || motion.worldScale(node) * radii[nodes.mesh(node)] > SAFE_LEVER)) {
        doubtful.set(node);
      }
    }
    if (doubtful.isEmpty()) {
      return allowed;
    }
    BatchableNodes batchable = new BatchableNodes(model, doubtful);
    BitSet loose = batchable.loose().stream().collect(BitSet::new, BitSet::set, BitSet::or);
    BitSet precise = (BitSet) allowed.clone();
    WorldTransformWalk.walk(
        nodes,
        nodes.tops(nodes.withAncestors(loose)),
        (node, fromAnchor) -> {
          if (loose.get(node)) {
            double scale = motion.worldScale(batchable.above(node));
            Vector3d place = fromAnchor.getTranslation(new Vector3d()).sub(batchable.region(node));
            double spacing = Math.ulp((float) place.get(place.maxComponent()));
            double error =
                basisError(batchable.relative(), node, fromAnchor) * radii[nodes.mesh(node)];
            precise.set(
                node,
                scale * error <= MAX_ERROR && scale * spacing <= Regions.FLOAT_SPACING * 1.001);
          } else if (!nodes.children(node).isEmpty()
              && batchable.above(nodes.children(node).get(0)) == node) {
            fromAnchor.identity();
          }
        });
    return precise;
  }

  /** How far a point at a distance of one moves, if a node's rotation and scale are floats. */
  private static double basisError(Nodes nodes, int node, Matrix4x3dc exact) {
    Quaterniond rotation =
        new Quaterniond(new Quaternionf(nodes.rotation(node, new Quaterniond())));
    Vector3d scale = new Vector3d(new Vector3f(nodes.scale(node, new Vector3d())));
    return new Matrix4x3d()
        .translationRotateScale(new Vector3d(), rotation, scale)
        .sub(exact)
        .getScale(scale)
        .length();
  }

  /**
   * Leaves out what three.js draws wrongly as instances. It shows just one of many points or lines,
   * cannot morph instances, and does not sort see-through ones.
   */
  static BitSet drawable(Model model, BitSet allowed) {
    Nodes nodes = model.nodes();
    int[] copies = new int[model.size(Kind.MESH)];
    for (int node = 0; node < nodes.size(); node++) {
      if (nodes.mesh(node) >= 0 && allowed.get(node)) {
        copies[nodes.mesh(node)]++;
      }
    }
    BitSet unfit = new BitSet();
    int sorted = 0;
    for (int mesh :
        model
            .table(Kind.MESH)
            .ids()
            .filter(id -> copies[id] > 1)
            .boxed()
            .sorted(Comparator.comparingInt(id -> copies[id]))
            .toList()) {
      if (hasMorphsOrNoTriangles(model, mesh)) {
        unfit.set(mesh);
      } else if (isBlended(model, mesh)) {
        sorted += copies[mesh];
        unfit.set(mesh, sorted <= MAX_SORTED);
      }
    }
    BitSet fit = (BitSet) allowed.clone();
    if (!unfit.isEmpty()) {
      allowed.stream()
          .filter(node -> nodes.mesh(node) >= 0 && unfit.get(nodes.mesh(node)))
          .forEach(fit::clear);
    }
    return fit;
  }

  static boolean isBlended(Model model, int mesh) {
    return model.primitives(mesh).stream()
        .anyMatch(part ->
            model.material(part.get("material").natural(-1)).alphaMode()
                == Material.AlphaMode.BLEND);
  }

  static boolean hasMorphsOrNoTriangles(Model model, int mesh) {
    return MorphTargets.areIn(model.field(Kind.MESH, mesh))
        || model.primitives(mesh).stream()
            .anyMatch(part ->
                PrimitiveMode.of(part.get("mode")).topology() != Geometry.Topology.TRIANGLES);
  }
}
