package dev.diorama.render.scene;

import dev.diorama.assets.material.Material;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.ShaderStruct;

/**
 * The GPU scene: the tables that shaders read. Instances refer to meshes, their primitives to
 * batches, and those to geometry.
 */
public final class GpuScene implements GpuResource {
  /** The tables' device addresses. */
  public record SceneTables(
      long instances,
      long meshes,
      long primitives,
      long materials,
      long batches,
      long lods,
      long selection,
      long bake,
      long itemOffsets,
      long vertices,
      long indices,
      int lodCount)
      implements ShaderStruct {}

  private final GeometryStore geometry;
  private final DrawBatches batches;
  private final MeshTable meshes;
  private final InstanceTable instances;
  private final InstanceClusters clusters;
  private final SkinnedMeshes skinnedMeshes;
  private final ParticleEmitters emitters;
  private final BakeBuffers bake;
  private final ChangedRegions changes = new ChangedRegions();
  private final BindlessTextures textures;
  private long texturesVersion;
  private boolean lodEnabled;

  public GpuScene(Gpu gpu, BindlessTextures textures) {
    this.textures = textures;
    geometry = new GeometryStore(gpu);
    batches = new DrawBatches(gpu, geometry, changes);
    meshes = new MeshTable(gpu, textures, geometry, batches);
    instances = new InstanceTable(gpu, meshes, changes);
    clusters = new InstanceClusters(gpu, meshes, instances, changes);
    skinnedMeshes = new SkinnedMeshes(gpu, geometry, meshes);
    emitters = new ParticleEmitters(textures);
    bake = new BakeBuffers(gpu);
  }

  public GeometryStore geometry() {
    return geometry;
  }

  public DrawBatches batches() {
    return batches;
  }

  public MeshTable meshes() {
    return meshes;
  }

  public InstanceTable instances() {
    return instances;
  }

  public InstanceClusters clusters() {
    return clusters;
  }

  public SkinnedMeshes skinnedMeshes() {
    return skinnedMeshes;
  }

  public ParticleEmitters emitters() {
    return emitters;
  }

  public BakeBuffers bake() {
    return bake;
  }

  public ChangedRegions changes() {
    return changes;
  }

  /** Whether LODs are used, and what is hidden or falls between the samples is culled. */
  public boolean isLodEnabled() {
    return lodEnabled;
  }

  public void setLodEnabled(boolean next) {
    if (next != lodEnabled) {
      changes.addEverything();
    }
    lodEnabled = next;
  }

  /** Records the upload of what changed. */
  public void flush() {
    // Poses come first, since they change the bounds in the other tables.
    skinnedMeshes.flush();
    batches.flush();
    meshes.flush();
    instances.flush();
    clusters.flush();
    bake.flush();
    // A masked material's texture decides the shape of its shadow.
    if (texturesVersion != textures.version()
        && batches
            .stateOf(RenderLayer.OPAQUE)
            .filter(state -> state.alphaMode() == Material.AlphaMode.MASK)
            .isPresent()) {
      changes.addEverything();
    }
    texturesVersion = textures.version();
  }

  /** Valid until the next flush. */
  public SceneTables tables() {
    return new SceneTables(
        instances.rowAddress(),
        meshes.meshAddress(),
        meshes.primitiveAddress(),
        meshes.materialAddress(),
        batches.address(),
        batches.lodAddress(),
        instances.selectionAddress(),
        bake.address(),
        clusters.itemOffsetAddress(),
        geometry.vertices().address(),
        geometry.indices().address(),
        batches.lodCount());
  }

  @Override
  public void close() {
    bake.close();
    skinnedMeshes.close();
    clusters.close();
    instances.close();
    meshes.close();
    batches.close();
    geometry.close();
  }
}
