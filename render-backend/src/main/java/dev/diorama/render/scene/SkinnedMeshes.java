package dev.diorama.render.scene;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.animation.Deformation;
import dev.diorama.assets.animation.MeshPose;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.render.api.GeometryHandle;
import dev.diorama.render.api.MeshHandle;
import dev.diorama.render.api.PrimitiveDeformation;
import dev.diorama.render.api.RenderPrimitive;
import dev.diorama.render.scene.GeometryStore.Allocation;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ShaderStruct;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Compute skinning and morphing. Each mesh has vertices of its own, which a shader computes from
 * the rest pose. Every later pass sees ordinary geometry, so shadows and outlines follow the pose.
 */
public final class SkinnedMeshes implements GpuResource {
  /** The push constants of the one dispatch that deforms every primitive. */
  public record SkinningConstants(long entries, long groups, int groupCount)
      implements ShaderStruct {}

  /** How one primitive is deformed. */
  record DeformEntry(
      long rest,
      long posed,
      long sources,
      long joints,
      long jointWeights,
      long offsets,
      long jointMatrices,
      long targetWeights,
      int vertexCount,
      int sourceCount,
      int vertexWords,
      int influences,
      int targets,
      int streams)
      implements ShaderStruct {}

  private record SkinnedPrimitive(
      Allocation rest, Allocation posed, DeformationBuffers.Entry data) {
    Deformation deformation() {
      return data.source.deformation();
    }
  }

  private record PendingPose(MeshHandle mesh, List<SkinnedPrimitive> primitives, MeshPose pose) {
    long bytes() {
      return (long) Float.BYTES * (pose.joints().length + pose.weights().length);
    }

    /** Of each primitive's deformed vertices. */
    Map<Allocation, Aabb> boxes() {
      var boxes = new IdentityHashMap<Allocation, Aabb>(primitives.size());
      for (SkinnedPrimitive deformed : primitives) {
        Bounds box = deformed.deformation().bounds(pose);
        boxes.put(
            deformed.posed(),
            box.isEmpty()
                ? Aabb.ORIGIN
                : new Aabb(new Vector3f(box.min()), new Vector3f(box.max())));
      }
      return boxes;
    }
  }

  private final Gpu gpu;
  private final GeometryStore geometry;
  private final MeshTable meshes;
  private final DeformationBuffers deformationBuffers;
  private final GrowableBuffer poses;
  private final Map<MeshHandle, List<SkinnedPrimitive>> skinnedMeshes = new HashMap<>();
  private final Map<MeshHandle, PendingPose> pending = new LinkedHashMap<>();
  private final GrowableBuffer entries;
  private final GrowableBuffer groups;
  private @Nullable SkinningConstants dispatch;

  SkinnedMeshes(Gpu gpu, GeometryStore geometry, MeshTable meshes) {
    this.gpu = gpu;
    this.geometry = geometry;
    this.meshes = meshes;
    deformationBuffers = new DeformationBuffers(gpu);
    poses = new GrowableBuffer(gpu);
    entries = new GrowableBuffer(gpu);
    groups = new GrowableBuffer(gpu);
  }

  public MeshHandle add(MeshHandle rest, List<PrimitiveDeformation> primitives, MeshPose pose) {
    List<RenderPrimitive> restPrimitives = meshes.sources(rest);
    check(restPrimitives, primitives);
    primitives.forEach(primitive -> checkJoints(primitive.deformation(), pose));
    List<SkinnedPrimitive> deformedPrimitives = new ArrayList<>();
    List<RenderPrimitive> copies = new ArrayList<>();
    try {
      for (int i = 0; i < primitives.size(); i++) {
        RenderPrimitive source = restPrimitives.get(i);
        Allocation stored = geometry.get(source.geometry());
        if (stored.indices().count() > 0) {
          GeometryHandle copy = geometry.addCopy(stored);
          copies.add(new RenderPrimitive(copy, source.material(), source.textures()));
          deformedPrimitives.add(
              new SkinnedPrimitive(
                  stored, geometry.get(copy), deformationBuffers.retain(primitives.get(i))));
        }
      }
      MeshHandle skinned = meshes.add(copies);
      skinnedMeshes.put(skinned, deformedPrimitives);
      setPose(skinned, pose);
      return skinned;
    } catch (Refusal e) {
      deformedPrimitives.forEach(deformed -> deformationBuffers.release(deformed.data()));
      throw e;
    } finally {
      copies.forEach(copy -> geometry.free(copy.geometry()));
    }
  }

  public void setPose(MeshHandle skinned, MeshPose pose) {
    List<SkinnedPrimitive> deformedPrimitives = primitivesOf(skinned);
    deformedPrimitives.forEach(deformed -> checkJoints(deformed.deformation(), pose));
    meshes.markPosed(skinned);
    pending.put(skinned, new PendingPose(skinned, deformedPrimitives, pose));
  }

  /** Releases the deformation data of a mesh that is being freed, if it is skinned. */
  public void remove(MeshHandle mesh) {
    pending.remove(mesh);
    List<SkinnedPrimitive> deformedPrimitives = skinnedMeshes.remove(mesh);
    if (deformedPrimitives != null) {
      deformedPrimitives.forEach(deformed -> deformationBuffers.release(deformed.data()));
    }
  }

  /**
   * The dispatch that applies the poses which the last flush uploaded, if there were any. They stay
   * pending until it is taken, so a frame that is refused after the flush loses none.
   */
  public Optional<SkinningConstants> takeDispatch() {
    pending.clear();
    return Optional.ofNullable(dispatch);
  }

  void flush() {
    dispatch = null;
    if (pending.isEmpty()) {
      return;
    }
    List<PendingPose> changed = List.copyOf(pending.values());
    List<Map<Allocation, Aabb>> boxes = changed.parallelStream().map(PendingPose::boxes).toList();
    for (int i = 0; i < changed.size(); i++) {
      Map<Allocation, Aabb> own = boxes.get(i);
      meshes.setBounds(changed.get(i).mesh(), posed -> Objects.requireNonNull(own.get(posed)));
    }
    long size = 4 + changed.stream().mapToLong(PendingPose::bytes).sum();
    GpuBuffer target = poses.scratch(size);
    GpuBuffer staging = gpu.stagingBuffer(size);
    List<DeformEntry> deforms = new ArrayList<>();
    IntStream.Builder groupTable = IntStream.builder();
    MemorySegment memory = staging.mapped();
    long at = 0;
    for (PendingPose entry : changed) {
      MeshPose pose = entry.pose();
      for (SkinnedPrimitive deformed : entry.primitives()) {
        for (int first = 0;
            first < deformed.rest().vertices().count();
            first += Pipelines.GROUP_SIZE) {
          groupTable.add(deforms.size()).add(first);
        }
        deforms.add(entryOf(deformed, pose, target.address() + at));
      }
      for (float[] numbers : List.of(pose.joints(), pose.weights())) {
        MemorySegment.copy(numbers, 0, memory, JAVA_FLOAT, at, numbers.length);
        at += 4L * numbers.length;
      }
    }
    gpu.commands().copy(staging, 0, target, 0, size);
    if (!deforms.isEmpty()) {
      int[] table = groupTable.build().toArray();
      dispatch =
          new SkinningConstants(
              entries.fill(deforms).address(), groups.fill(table).address(), table.length / 2);
    }
  }

  @Override
  public void close() {
    deformationBuffers.close();
    List.of(poses, entries, groups).forEach(GrowableBuffer::close);
  }

  private List<SkinnedPrimitive> primitivesOf(MeshHandle skinned) {
    return Objects.requireNonNull(skinnedMeshes.get(skinned), "no such skinned mesh");
  }

  private DeformEntry entryOf(SkinnedPrimitive deformed, MeshPose pose, long address) {
    Deformation deformation = deformed.deformation();
    long stride = VertexFormat.BYTES;
    long vertices = geometry.vertices().address();
    return new DeformEntry(
        vertices + stride * deformed.rest().vertices().first(),
        vertices + stride * deformed.posed().vertices().first(),
        deformed.data().sources(),
        deformed.data().joints(),
        deformed.data().weights(),
        deformed.data().offsets(),
        address,
        address + 4L * pose.joints().length,
        deformed.rest().vertices().count(),
        deformation.vertexCount(),
        VertexFormat.BYTES / 4,
        deformation.isSkinnedIn(pose) ? deformation.influences().perVertex() : 0,
        Math.min(deformation.morphs().count(), pose.weights().length),
        deformation.morphs().streams());
  }

  private void check(List<RenderPrimitive> restPrimitives, List<PrimitiveDeformation> primitives) {
    List<Integer> counts =
        restPrimitives.stream()
            .map(primitive -> geometry.get(primitive.geometry()).vertices().count())
            .toList();
    if (!counts.equals(primitives.stream().map(primitive -> primitive.sources().size()).toList())) {
      throw new Refusal("Its joint weights and morph targets do not match what is drawn.");
    }
  }

  private static void checkJoints(Deformation primitive, MeshPose pose) {
    if (primitive.isSkinnedIn(pose) && pose.jointCount() < primitive.influences().jointCount()) {
      throw new IllegalArgumentException("the pose lacks joints that vertices name");
    }
  }
}
