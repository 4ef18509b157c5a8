package dev.diorama.editor.spatial;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.model.Nodes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;

/**
 * A skin's joints in one placement. They are measured from their anchor, the lowest node that holds
 * them all, so that copies in the same pose get the very same palette wherever they are.
 */
final class Skeleton {
  private final List<Matrix4x3fc> inverseBinds;

  /** The anchor, or -1 if there is none, and then the nodes down to each joint, parents first. */
  private final IntList bones = new IntList();

  /** Places in {@link #bones}: of each bone's parent, and of each joint. */
  private final IntList parents = new IntList();

  private final IntList joints = new IntList();

  /** A mirror that the bind matrices undo must not make the instance count as mirrored. */
  private final Matrix4x3d unmirror = new Matrix4x3d();

  Skeleton(Nodes nodes, IntUnaryOperator depth, Ids jointNodes, List<Matrix4x3fc> inverseBinds) {
    this.inverseBinds = inverseBinds;
    bones.add(anchor(nodes, depth, jointNodes));
    parents.add(-1);
    Map<Integer, Integer> places = new HashMap<>(Map.of(bones.get(0), 0));
    IntList unplaced = new IntList();
    for (int i = 0; i < jointNodes.size(); i++) {
      int node = jointNodes.get(i);
      for (; !places.containsKey(node); node = nodes.parent(node)) {
        unplaced.add(node);
      }
      int place = places.get(node);
      while (!unplaced.isEmpty()) {
        parents.add(place);
        place = bones.size();
        bones.add(unplaced.removeLast());
        places.put(bones.get(place), place);
      }
      joints.add(place);
    }
    if (new Matrix4x3f().set(palette(nodes)).determinant() < 0) {
      unmirror.scale(-1, 1, 1);
    }
  }

  /** For each joint, from the mesh's space to that of {@link #space}. */
  float[] palette(Nodes nodes) {
    Matrix4x3d[] matrices = new Matrix4x3d[bones.size()];
    matrices[0] = unmirror;
    for (int bone = 1; bone < matrices.length; bone++) {
      Matrix4x3d local = nodes.local(bones.get(bone), new Matrix4x3d());
      matrices[bone] = matrices[parents.get(bone)].mul(local, local);
    }
    float[] palette = new float[12 * joints.size()];
    Matrix4x3d matrix = new Matrix4x3d();
    for (int joint = 0; joint < joints.size(); joint++) {
      matrices[joints.get(joint)].mul(inverseBinds.get(joint), matrix).get(palette, 12 * joint);
    }
    return palette;
  }

  /** From the palette's space to the world. Joints count even if deleted, or in no scene. */
  Matrix4x3d space(World world, Matrix4x3d dest) {
    Nodes nodes = world.pose().nodes();
    Matrix4x3d above = new Matrix4x3d();
    dest.set(unmirror);
    int node = bones.get(0);
    for (; node >= 0 && !world.isPresent(node); node = nodes.parent(node)) {
      nodes.local(node, above).mul(dest, dest);
    }
    return world.matrix(node, above).mul(dest, dest);
  }

  boolean mayHaveMoved(World before, World now) {
    for (int i = 0; i < joints.size(); i++) {
      int joint = bones.get(joints.get(i));
      if (!now.isPresent(joint) || !now.versions().shares(before.versions(), joint)) {
        return true;
      }
    }
    return false;
  }

  /** The lowest common ancestor. No walk goes above it, so a skin costs only its own bones. */
  private static int anchor(Nodes nodes, IntUnaryOperator depth, Ids joints) {
    int anchor = joints.get(0);
    Set<Integer> below = new HashSet<>(Set.of(anchor));
    for (int i = 1; i < joints.size(); i++) {
      int node = joints.get(i);
      while (!below.contains(node)) {
        if (depth.applyAsInt(node) > depth.applyAsInt(anchor)) {
          below.add(node);
          node = nodes.parent(node);
        } else {
          anchor = nodes.parent(anchor);
          below.add(anchor);
        }
      }
    }
    return anchor;
  }
}
