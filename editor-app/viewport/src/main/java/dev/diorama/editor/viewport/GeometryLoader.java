package dev.diorama.editor.viewport;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Lod;
import dev.diorama.assets.mesh.LodCache;
import dev.diorama.assets.mesh.Simplifier;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.render.RenderScene;
import dev.diorama.render.api.GeometryHandle;
import java.util.List;
import java.util.function.Supplier;

/** Uploads geometry and generates its LODs on workers. Until they arrive it is drawn in full. */
final class GeometryLoader implements AutoCloseable {
  private static final LodCache CACHE = new LodCache(UserFolders.cache("levels"));

  private final RenderScene scene;
  private final LodMode lodMode;
  private final PendingLoads<GeometryHandle> loads;

  GeometryLoader(RenderScene scene, AsyncLoader loader, LodMode lodMode) {
    this.scene = scene;
    this.lodMode = lodMode;
    loads = new PendingLoads<>(loader);
  }

  /** The LODs that are being generated. */
  PendingLoads<?> loads() {
    return loads;
  }

  /**
   * Unless it is first in the queue, the worker decodes the geometry again, so that a long queue
   * holds no vertices.
   */
  GeometryHandle add(Supplier<Geometry> source) {
    Geometry geometry = source.get();
    GeometryHandle handle = scene.add(geometry);
    if (lodMode == LodMode.VIEWPORT && Simplifier.suits(geometry)) {
      Supplier<Geometry> queued = loads.isEmpty() ? () -> geometry : source;
      loads.start(
          handle,
          () -> {
            List<Lod> lods = CACHE.levelsOf(queued.get());
            return new AsyncLoader.Result(0, () -> upload(handle, lods));
          },
          GeometryLoader::logFailure);
    }
    return handle;
  }

  void free(GeometryHandle handle) {
    loads.cancel(handle);
    scene.free(handle);
  }

  @Override
  public void close() {
    loads.cancelAll();
  }

  private void upload(GeometryHandle handle, List<Lod> lods) {
    try {
      scene.setLods(handle, lods);
    } catch (Refusal e) {
      logFailure(e);
    }
  }

  /** LODs only save time, so the user is not told: the geometry is drawn in full. */
  private static void logFailure(Throwable cause) {
    System.getLogger("dev.diorama.viewport").log(System.Logger.Level.WARNING, "No levels", cause);
  }
}
