package dev.diorama.render.scene;

import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.Resource;
import dev.diorama.render.vk.Struct;

/**
 * The stores of one scene. Instances name meshes, whose parts name batches, which name geometry.
 */
public final class Contents implements Resource {
  /** Where shaders find the stores. */
  public record SceneTables(
      long instances,
      long meshes,
      long parts,
      long details,
      long batches,
      long levels,
      long selection,
      int instanceCount,
      int levelCount)
      implements Struct {}

  private final GeometryStore geometry;
  private final Batches batches;
  private final Meshes meshes;
  private final Instances instances;
  private final Figures figures;
  private final Plumes plumes;

  public Contents(Gpu gpu, TextureTable textures) {
    geometry = new GeometryStore(gpu);
    batches = new Batches(gpu, geometry);
    meshes = new Meshes(gpu, textures, geometry, batches);
    instances = new Instances(gpu, meshes);
    figures = new Figures(gpu, geometry, meshes);
    plumes = new Plumes(textures);
  }

  public GeometryStore geometry() {
    return geometry;
  }

  public Batches batches() {
    return batches;
  }

  public Meshes meshes() {
    return meshes;
  }

  public Instances instances() {
    return instances;
  }

  public Figures figures() {
    return figures;
  }

  public Plumes plumes() {
    return plumes;
  }

  /** Records the upload of what changed. */
  public void flush() {
    batches.flush();
    meshes.flush();
    instances.flush();
    figures.flush();
  }

  /** Good from one flush to the next. */
  public SceneTables tables() {
    return new SceneTables(
        instances.rowAddress(),
        meshes.meshAddress(),
        meshes.partAddress(),
        meshes.detailAddress(),
        batches.address(),
        batches.levelAddress(),
        instances.selectionAddress(),
        instances.count(),
        batches.levelCount());
  }

  @Override
  public void close() {
    figures.close();
    instances.close();
    meshes.close();
    batches.close();
    geometry.close();
  }
}
