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
      int levelCount)
      implements Struct {}

  private final GeometryStore geometry;
  private final Batches batches;
  private final Meshes meshes;
  private final Instances instances;
  private final Clusters clusters;
  private final Figures figures;
  private final Plumes plumes;
  private boolean simplified;

  public Contents(Gpu gpu, TextureTable textures) {
    geometry = new GeometryStore(gpu);
    batches = new Batches(gpu, geometry);
    meshes = new Meshes(gpu, textures, geometry, batches);
    instances = new Instances(gpu, meshes);
    clusters = new Clusters(meshes, instances);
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

  public Clusters clusters() {
    return clusters;
  }

  public Figures figures() {
    return figures;
  }

  public Plumes plumes() {
    return plumes;
  }

  /** Whether detail levels and specks are used. */
  public boolean isSimplified() {
    return simplified;
  }

  public void setSimplified(boolean next) {
    simplified = next;
  }

  /** Records the upload of what changed. */
  public void flush() {
    batches.flush();
    meshes.flush();
    instances.flush();
    clusters.flush();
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
