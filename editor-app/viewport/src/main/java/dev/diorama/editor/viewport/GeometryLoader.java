package dev.diorama.editor.viewport;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Lod;
import dev.diorama.assets.mesh.LodCache;
import dev.diorama.assets.mesh.Simplifier;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.render.RenderScene;
import dev.diorama.render.api.GeometryHandle;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Uploads geometry and generates its LODs on workers. Until they arrive it is drawn in full. */
final class GeometryLoader implements AutoCloseable {
  private static final LodCache CACHE = new LodCache(UserFolders.cache("levels"));

  private final RenderScene scene;
  private final AsyncLoader loader;
  private final LodMode lodMode;
  private final Set<GeometryHandle> pending = ConcurrentHashMap.newKeySet();
  private boolean started;
  private boolean changed;

  GeometryLoader(RenderScene scene, AsyncLoader loader, LodMode lodMode) {
    this.scene = scene;
    this.loader = loader;
    this.lodMode = lodMode;
  }

  /**
   * Unless it is first in the queue, the worker decodes the geometry again, so that a long queue
   * holds no vertices.
   */
  GeometryHandle add(Supplier<Geometry> source) {
    Geometry geometry = source.get();
    GeometryHandle handle = scene.add(geometry);
    if (lodMode == LodMode.VIEWPORT && Simplifier.suits(geometry)) {
      Supplier<Geometry> queued = pending.isEmpty() ? () -> geometry : source;
      pending.add(handle);
      started = true;
      loader.start(
          () -> pending.contains(handle),
          () -> {
            List<Lod> lods = lodsOf(queued);
            return () -> deliver(handle, lods);
          });
    }
    return handle;
  }

  void free(GeometryHandle handle) {
    pending.remove(handle);
    scene.free(handle);
  }

  boolean areLodsReady() {
    return pending.isEmpty();
  }

  /** Whether LODs have arrived since the last call. */
  boolean takeChanged() {
    boolean was = changed;
    changed = false;
    return was;
  }

  /** Waits this long at most for the LODs, if any have been asked for since the last call. */
  void awaitNew(Duration timeout) {
    loader.collectWhile(() -> started && !areLodsReady(), timeout);
    started = false;
  }

  @Override
  public void close() {
    pending.clear();
  }

  /** LODs only save time, so geometry that fails to simplify is drawn in full. */
  private static List<Lod> lodsOf(Supplier<Geometry> source) {
    try {
      return CACHE.levelsOf(source.get());
    } catch (RuntimeException | OutOfMemoryError e) {
      return noLods(e);
    }
  }

  private void deliver(GeometryHandle handle, List<Lod> lods) {
    pending.remove(handle);
    changed = true;
    try {
      scene.setLods(handle, lods);
    } catch (Refusal e) {
      noLods(e);
    }
  }

  private static List<Lod> noLods(Throwable cause) {
    System.getLogger("dev.diorama.viewport").log(System.Logger.Level.WARNING, "No levels", cause);
    return List.of();
  }
}
