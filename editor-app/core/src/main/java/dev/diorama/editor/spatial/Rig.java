package dev.diorama.editor.spatial;

import dev.diorama.assets.animation.Deformation;
import dev.diorama.assets.animation.MeshPose;
import dev.diorama.assets.mesh.Bounds;
import java.util.List;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;
import org.jspecify.annotations.Nullable;

/** The deformation of one node's mesh: skinning, morph targets, or both. */
public final class Rig {
  private final int node;
  private final List<Deformation> parts;
  private final @Nullable Skeleton skeleton;
  private final float[] restWeights;

  Rig(int node, List<Deformation> parts, @Nullable Skeleton skeleton, float[] restWeights) {
    this.node = node;
    this.parts = parts;
    this.skeleton = skeleton;
    this.restWeights = restWeights;
  }

  /** One for each primitive. */
  public List<Deformation> parts() {
    return parts;
  }

  public MeshPose posture(World world) {
    return new MeshPose(
        skeleton == null ? new float[0] : skeleton.palette(world.pose().nodes()),
        world.pose().weights().getOrDefault(node, restWeights));
  }

  /** From the deformed vertices to the world. A skinned mesh ignores its own node's transform. */
  public Matrix4x3d space(World world, Matrix4x3d dest) {
    return skeleton == null ? world.matrix(node, dest) : skeleton.space(world, dest);
  }

  /** From the undeformed vertices to the world, if the whole mesh went with its first joint. */
  Matrix4x3d rigidTransform(World world, Matrix4x3d dest) {
    space(world, dest);
    return skeleton == null ? dest : dest.mul(posture(world).joint(0, new Matrix4x3f()));
  }

  Bounds bounds(World world) {
    MeshPose posture = posture(world);
    return parts.stream()
        .map(part -> part.bounds(posture))
        .reduce(Bounds.EMPTY, Bounds::union)
        .transformed(space(world, new Matrix4x3d()));
  }

  @SuppressWarnings("ReferenceEquality")
  boolean mayDiffer(World before, World now) {
    return before.pose().weights().get(node) != now.pose().weights().get(node)
        || (skeleton != null && skeleton.mayHaveMoved(before, now));
  }
}
