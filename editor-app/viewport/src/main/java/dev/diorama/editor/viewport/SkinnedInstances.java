package dev.diorama.editor.viewport;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.animation.Deformation;
import dev.diorama.assets.animation.MeshPose;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.BoxProjection;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.spatial.Rig;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.viewport.MeshMaterialCache.CachedMesh;
import dev.diorama.editor.viewport.MeshMaterialCache.MeshLook;
import dev.diorama.editor.viewport.RefCountedCache.Ref;
import dev.diorama.render.RenderScene;
import dev.diorama.render.api.MeshHandle;
import dev.diorama.render.api.PrimitiveDeformation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;
import org.jspecify.annotations.Nullable;

/**
 * Skinned and morphed instances. Copies with the same mesh, materials and pose share one deformed
 * vertex buffer, so a crowd is skinned once and GPU-instanced.
 */
final class SkinnedInstances {
  private record MeshKey(Ref<MeshLook, CachedMesh> mesh, List<Deformation> deformations) {}

  /** It caches its hash, which covers every joint. */
  private record PoseKey(MeshKey meshKey, MeshPose pose, int hash) {
    PoseKey(MeshKey meshKey, MeshPose pose) {
      this(meshKey, pose, 31 * meshKey.hashCode() + pose.hashCode());
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof PoseKey that
          && hash == that.hash
          && meshKey.equals(that.meshKey)
          && pose.equals(that.pose);
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  private record Assignment(
      int row, Ref<MeshLook, CachedMesh> mesh, Rig rig, @Nullable PosedMesh previous) {}

  private record Placement(int row, PoseKey key, Matrix4x3f space, @Nullable PosedMesh previous) {}

  /** A pose that no row had, and what the first row to take it showed before. */
  private record Created(PosedMesh posed, @Nullable PosedMesh previous) {}

  private static final class PosedMesh {
    final PoseKey key;

    /** Null until the next flush, and if the renderer refuses it. */
    @Nullable MeshHandle mesh;

    boolean isUnused;

    PosedMesh(PoseKey key) {
      this.key = key;
    }
  }

  private final RenderScene scene;
  private final Consumer<String> warnings;
  private final RefCountedCache<PoseKey, PosedMesh> posedMeshes = new RefCountedCache<>();
  private final Map<Integer, Ref<PoseKey, PosedMesh>> rows = new HashMap<>();

  /**
   * Meshes that fell out of use because several rows came to have the same pose. They are kept
   * while those rows are animated, since their poses will differ again.
   */
  private final Map<MeshKey, Deque<MeshHandle>> spare = new HashMap<>();

  private final List<Assignment> assignments = new ArrayList<>();
  private final Set<String> warned = new HashSet<>();

  SkinnedInstances(RenderScene scene, Consumer<String> warnings) {
    this.scene = scene;
    this.warnings = warnings;
  }

  /** Has a row show a rigged node, from the next {@link #flush} on. */
  void assign(int row, Ref<MeshLook, CachedMesh> mesh, Rig rig) {
    Ref<PoseKey, PosedMesh> previous = rows.get(row);
    unassign(row);
    assignments.add(new Assignment(row, mesh, rig, previous == null ? null : previous.value));
  }

  /** The caller must give the row something else to show. */
  void unassign(int row) {
    Ref<PoseKey, PosedMesh> ref = rows.isEmpty() ? null : rows.remove(row);
    if (ref != null) {
      posedMeshes.release(ref);
    }
  }

  /**
   * Places the rows that were assigned. Posed meshes that fell out of use are given the new poses,
   * which is cheaper than creating others.
   */
  void flush(World world, FloatingOrigin origin) {
    List<Placement> placements =
        assignments.parallelStream()
            .map(assigned ->
                new Placement(
                    assigned.row(),
                    new PoseKey(
                        new MeshKey(assigned.mesh(), assigned.rig().parts()),
                        assigned.rig().posture(world)),
                    origin.toScene(assigned.rig().space(world, new Matrix4x3d()), new Matrix4x3f()),
                    assigned.previous()))
            .toList();
    assignments.clear();
    List<PosedMesh> shown = new ArrayList<>();
    List<Created> created = new ArrayList<>();
    for (Placement placement : placements) {
      Ref<PoseKey, PosedMesh> ref =
          posedMeshes.acquire(
              placement.key(),
              key -> {
                created.add(new Created(new PosedMesh(key), placement.previous()));
                return created.getLast().posed();
              });
      rows.put(placement.row(), ref);
      shown.add(ref.value);
    }
    giveMeshes(created, world.document().model());
    for (int i = 0; i < placements.size(); i++) {
      Placement placement = placements.get(i);
      MeshHandle rest = placement.key().meshKey().mesh().value.mesh();
      scene.place(
          placement.row(), Objects.requireNonNullElse(shown.get(i).mesh, rest), placement.space());
    }
    freeSpareBeyond(
        placements.stream()
            .collect(
                Collectors.groupingBy(
                    placement -> placement.key().meshKey(), Collectors.counting())));
    world.rigWarnings().forEach(this::warnOnce);
  }

  /** A row keeps its mesh if no other shows it, so that its instance need not be written again. */
  private void giveMeshes(List<Created> created, Model model) {
    List<PosedMesh> unused = new ArrayList<>();
    posedMeshes.sweep(posed -> {
      posed.isUnused = true;
      unused.add(posed);
    });
    for (Created each : created) {
      PosedMesh previous = each.previous();
      if (previous != null
          && previous.isUnused
          && previous.key.meshKey().equals(each.posed().key.meshKey())) {
        each.posed().mesh = previous.mesh;
        previous.mesh = null;
      }
    }
    for (PosedMesh posed : unused) {
      if (posed.mesh != null) {
        spareFor(posed).add(posed.mesh);
      }
    }
    for (Created each : created) {
      PosedMesh posed = each.posed();
      if (posed.mesh == null) {
        posed.mesh = spareFor(posed).poll();
      }
      if (posed.mesh == null) {
        posed.mesh = make(posed.key, model);
      } else {
        scene.setPose(posed.mesh, posed.key.pose());
      }
    }
  }

  private Deque<MeshHandle> spareFor(PosedMesh posed) {
    return spare.computeIfAbsent(posed.key.meshKey(), _ -> new ArrayDeque<>());
  }

  private void freeSpareBeyond(Map<MeshKey, Long> moving) {
    spare.forEach((key, meshes) -> {
      while (meshes.size() > moving.getOrDefault(key, 0L)) {
        scene.free(meshes.remove());
      }
    });
    spare.values().removeIf(Deque::isEmpty);
  }

  private @Nullable MeshHandle make(PoseKey key, Model model) {
    Ref<MeshLook, CachedMesh> mesh = key.meshKey().mesh();
    List<Primitive> primitives = model.mesh(mesh.key.mesh());
    List<PrimitiveDeformation> deformations = new ArrayList<>();
    for (int slot = 0; slot < primitives.size(); slot++) {
      Primitive primitive = primitives.get(slot);
      // Box projection splits vertices, so each needs the index of the one that it came from.
      Ids sources =
          hasUvs(mesh.value.primitives().get(slot).shape()) && !hasUvs(primitive.shape())
              ? BoxProjection.of(primitive.shape()).sources()
              : Ids.of(IntStream.range(0, primitive.shape().vertexCount()));
      deformations.add(new PrimitiveDeformation(key.meshKey().deformations().get(slot), sources));
    }
    try {
      return scene.addSkinnedMesh(mesh.value.mesh(), deformations, key.pose());
    } catch (Refusal e) {
      warnOnce(
          "meshes[%d] is drawn in its rest pose. %s".formatted(mesh.key.mesh(), e.getMessage()));
      return null;
    }
  }

  private static boolean hasUvs(Shape shape) {
    return shape.attributes().containsKey(BoxProjection.UV);
  }

  private void warnOnce(String warning) {
    if (warned.add(warning)) {
      warnings.accept(warning);
    }
  }
}
