package dev.diorama.render.scene;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.animation.Deformation;
import dev.diorama.assets.animation.MeshPose;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.render.Bending;
import dev.diorama.render.GeometryHandle;
import dev.diorama.render.MeshHandle;
import dev.diorama.render.Surface;
import dev.diorama.render.scene.GeometryStore.Stored;
import dev.diorama.render.vk.Buffer;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GrowingBuffer;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.Resource;
import dev.diorama.render.vk.Struct;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Vector3f;

/**
 * Meshes with vertices of their own, which a compute shader bends from those of a mesh at rest.
 * Every later pass sees ordinary geometry, so shadows and outlines follow the posture.
 */
public final class Figures implements Resource {
  /** The bending of one part. */
  public record DeformStep(
      long rest,
      long posed,
      long sources,
      long joints,
      long jointWeights,
      long offsets,
      long palette,
      long targetWeights,
      int vertexCount,
      int sourceCount,
      int vertexWords,
      int influences,
      int targets,
      int streams)
      implements Struct {}

  private record Limb(Stored rest, Stored posed, BendingStore.Held data) {
    Deformation deformation() {
      return data.bending.deformation();
    }
  }

  private final Gpu gpu;
  private final GeometryStore geometry;
  private final Meshes meshes;
  private final BendingStore bendings;
  private final GrowingBuffer postures;
  private final Map<MeshHandle, List<Limb>> figures = new HashMap<>();
  private final Map<MeshHandle, MeshPose> pending = new LinkedHashMap<>();
  private final List<DeformStep> steps = new ArrayList<>();

  Figures(Gpu gpu, GeometryStore geometry, Meshes meshes) {
    this.gpu = gpu;
    this.geometry = geometry;
    this.meshes = meshes;
    bendings = new BendingStore(gpu);
    postures = new GrowingBuffer(gpu);
  }

  public MeshHandle add(MeshHandle rest, List<Bending> parts, MeshPose posture) {
    List<Surface> surfaces = meshes.surfaces(rest);
    check(surfaces, parts);
    checkJoints(parts.stream().map(Bending::deformation).toList(), posture);
    List<Limb> limbs = new ArrayList<>();
    List<Surface> copies = new ArrayList<>();
    try {
      for (int i = 0; i < parts.size(); i++) {
        Surface surface = surfaces.get(i);
        Stored stored = geometry.get(surface.geometry());
        if (stored.indices().count() > 0) {
          GeometryHandle copy = geometry.addCopy(stored);
          copies.add(new Surface(copy, surface.material(), surface.textures()));
          limbs.add(new Limb(stored, geometry.get(copy), bendings.retain(parts.get(i))));
        }
      }
      MeshHandle figure = meshes.add(copies);
      figures.put(figure, limbs);
      pose(figure, posture);
      return figure;
    } catch (Refusal e) {
      limbs.forEach(limb -> bendings.release(limb.data()));
      throw e;
    } finally {
      copies.forEach(copy -> geometry.free(copy.geometry()));
    }
  }

  public void pose(MeshHandle figure, MeshPose posture) {
    List<Limb> limbs = limbsOf(figure);
    checkJoints(limbs.stream().map(Limb::deformation).toList(), posture);
    Map<Stored, Box> boxes = new HashMap<>();
    for (Limb limb : limbs) {
      Bounds box = limb.deformation().bounds(posture);
      boxes.put(
          limb.posed(),
          box.isEmpty() ? Box.ORIGIN : new Box(new Vector3f(box.min()), new Vector3f(box.max())));
    }
    meshes.reshape(figure, boxes);
    pending.put(figure, posture);
  }

  /** Lets go of what a mesh that is being freed had as a figure, if it was one. */
  public void forget(MeshHandle mesh) {
    pending.remove(mesh);
    List<Limb> limbs = figures.remove(mesh);
    if (limbs != null) {
      limbs.forEach(limb -> bendings.release(limb.data()));
    }
  }

  /** What must run for the figures to be in their postures, as of the last flush. */
  public List<DeformStep> steps() {
    return steps;
  }

  void flush() {
    steps.clear();
    if (pending.isEmpty()) {
      return;
    }
    long size =
        4
            + pending.values().stream()
                .mapToLong(p -> 4L * (p.joints().length + p.weights().length))
                .sum();
    Buffer target = postures.scratch(size);
    Buffer staging = gpu.stage(size);
    long at = 0;
    for (var entry : pending.entrySet()) {
      MeshPose posture = entry.getValue();
      for (Limb limb : limbsOf(entry.getKey())) {
        steps.add(step(limb, posture, target.address() + at));
      }
      for (float[] numbers : List.of(posture.joints(), posture.weights())) {
        MemorySegment.copy(numbers, 0, staging.mapped(), JAVA_FLOAT, at, numbers.length);
        at += 4L * numbers.length;
      }
    }
    gpu.commands().copy(staging, 0, target, 0, size);
    pending.clear();
  }

  @Override
  public void close() {
    bendings.close();
    postures.close();
  }

  private List<Limb> limbsOf(MeshHandle figure) {
    return Objects.requireNonNull(figures.get(figure), "no such figure");
  }

  private DeformStep step(Limb limb, MeshPose posture, long address) {
    Deformation deformation = limb.deformation();
    long stride = Vertices.FORMAT.stride();
    long vertices = geometry.vertices().address();
    return new DeformStep(
        vertices + stride * limb.rest().vertices().first(),
        vertices + stride * limb.posed().vertices().first(),
        limb.data().sources(),
        limb.data().joints(),
        limb.data().weights(),
        limb.data().offsets(),
        address,
        address + 4L * posture.joints().length,
        limb.rest().vertices().count(),
        deformation.vertexCount(),
        Vertices.FORMAT.stride() / 4,
        deformation.isSkinnedIn(posture) ? deformation.influences().perVertex() : 0,
        Math.min(deformation.morphs().count(), posture.weights().length),
        deformation.morphs().streams());
  }

  private void check(List<Surface> surfaces, List<Bending> parts) {
    List<Integer> counts =
        surfaces.stream().map(part -> geometry.get(part.geometry()).vertices().count()).toList();
    if (!counts.equals(parts.stream().map(part -> part.sources().size()).toList())) {
      throw new Refusal("Its joint weights and morph targets do not match what is drawn.");
    }
    if (counts.stream().anyMatch(count -> count > Pipelines.MOST_THREADS)) {
      throw new Refusal("The limit is %,d vertices a primitive.".formatted(Pipelines.MOST_THREADS));
    }
  }

  private static void checkJoints(List<Deformation> parts, MeshPose posture) {
    for (Deformation part : parts) {
      if (part.isSkinnedIn(posture) && posture.jointCount() < part.influences().jointCount()) {
        throw new IllegalArgumentException("the posture lacks joints that vertices name");
      }
    }
  }
}
