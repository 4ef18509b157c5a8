package dev.diorama.render.scene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.MaterialExtensions;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.render.Validation;
import dev.diorama.render.api.MeshHandle;
import dev.diorama.render.api.RenderPrimitive;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.ValidationMode;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Four clusters of unit triangles, with node N at N along X. */
class InstanceClustersTest {
  private static final int NODES = InstanceClusters.NODES;

  private final Gpu gpu = new Gpu(Long.MAX_VALUE, ValidationMode.ofProcess());
  private final BindlessTextures textures = new BindlessTextures(gpu, 1);
  private final GpuScene scene = new GpuScene(gpu, textures);
  private final MeshHandle mesh;

  InstanceClustersTest() {
    float[] corners = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    var triangle =
        new Geometry(
            Geometry.Topology.TRIANGLES,
            corners,
            null,
            null,
            null,
            null,
            null,
            new int[] {0, 1, 2});
    var plain =
        new Material(
            Rgba.WHITE,
            0,
            1,
            Rgba.WHITE,
            Material.AlphaMode.OPAQUE,
            0,
            false,
            false,
            Map.of(),
            1,
            1,
            1,
            MaterialExtensions.NONE);
    mesh =
        scene
            .meshes()
            .add(List.of(new RenderPrimitive(scene.geometry().add(triangle), plain, Map.of())));
    for (int node = 0; node < 4 * NODES; node++) {
      place(node, node);
    }
  }

  @AfterEach
  void closesWithNoValidationMessage() {
    scene.close();
    textures.close();
    gpu.close();
    assertThat(Validation.takeMessages()).isEmpty();
  }

  @Test
  void onlyThoseThatReachIntoSightAreChosen() {
    assertThat(indices(around(1.5f * NODES, QueueContent.OPAQUE))).containsExactly(1);
    assertThat(indices(around(2 * NODES, QueueContent.OPAQUE))).containsExactly(1, 2);
    assertThat(around(2 * NODES, QueueContent.OPAQUE).items()).isEqualTo(2 * NODES);
    assertThat(indices(around(-20, QueueContent.OPAQUE))).isEmpty();
  }

  @Test
  void aBoxFollowsItsNodesOutAndBack() {
    place(3 * NODES, -20);
    assertThat(indices(around(-20, QueueContent.OPAQUE))).containsExactly(3);
    scene.instances().clear(3 * NODES);
    assertThat(indices(around(-20, QueueContent.OPAQUE))).isEmpty();
    assertThat(around(3.5f * NODES, QueueContent.OPAQUE).items()).isEqualTo(NODES - 1);
  }

  @Test
  void thoseWithNothingForTheQueueAreLeftOut() {
    assertThat(indices(around(2 * NODES, QueueContent.FORWARD))).isEmpty();
    BitSet selected = new BitSet();
    selected.set(3 * NODES - 1);
    scene.instances().select(selected);
    assertThat(indices(around(2 * NODES, QueueContent.SELECTED))).containsExactly(2);
  }

  private static int[] indices(InstanceClusters.Visible visible) {
    return IntStream.range(0, visible.clusters()).map(i -> visible.table()[2 * i]).toArray();
  }

  private void place(int node, float x) {
    scene.instances().place(node, mesh, new Matrix4x3f().translation(x, 0, 0));
  }

  /** A view that is 20 wide. */
  private InstanceClusters.Visible around(float x, QueueContent content) {
    scene.flush();
    Matrix4f toClip = new Matrix4f().ortho(-10, 10, -10, 10, 1, 9, true);
    return scene.clusters().inFrustum(toClip, new Vector3f(x, 0, 5), content);
  }
}
