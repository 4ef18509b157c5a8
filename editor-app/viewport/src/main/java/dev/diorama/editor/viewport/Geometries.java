package dev.diorama.editor.viewport;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Lod;
import dev.diorama.assets.mesh.LodCache;
import dev.diorama.assets.mesh.Simplifier;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.render.GeometryHandle;
import dev.diorama.render.Scene;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A scene's geometries, and their detail levels, which workers make while it is drawn without. */
final class Geometries implements AutoCloseable {
  private static final LodCache CACHE = new LodCache(UserFolders.cache("levels"));

  private final Scene scene;
  private final Decoders decoders;
  private final LodMode detail;
  private final Set<GeometryHandle> awaited = ConcurrentHashMap.newKeySet();
  private boolean started;
  private boolean changed;

  Geometries(Scene scene, Decoders decoders, LodMode detail) {
    this.scene = scene;
    this.decoders = decoders;
    this.detail = detail;
  }

  /** The worker decodes it again, so that a long queue holds no vertices. */
  GeometryHandle add(Supplier<Geometry> source) {
    Geometry geometry = source.get();
    GeometryHandle handle = scene.add(geometry);
    if (detail == LodMode.VIEWPORT && Simplifier.suits(geometry)) {
      awaited.add(handle);
      started = true;
      decoders.start(
          () -> awaited.contains(handle),
          () -> {
            List<Lod> levels = levelsOf(source);
            return () -> deliver(handle, levels);
          });
    }
    return handle;
  }

  void free(GeometryHandle handle) {
    awaited.remove(handle);
    scene.free(handle);
  }

  boolean areSimplified() {
    return awaited.isEmpty();
  }

  /** Whether levels have arrived since the last call. */
  boolean takeChanged() {
    boolean was = changed;
    changed = false;
    return was;
  }

  /** Waits this long at most for the levels, if any have been asked for since the last call. */
  void awaitNew(Duration patience) {
    decoders.collectWhile(() -> started && !areSimplified(), patience);
    started = false;
  }

  @Override
  public void close() {
    awaited.clear();
  }

  /** Levels only save time, so geometry that can have none is drawn whole. */
  private static List<Lod> levelsOf(Supplier<Geometry> source) {
    try {
      return CACHE.levelsOf(source.get());
    } catch (RuntimeException | OutOfMemoryError e) {
      return without(e);
    }
  }

  private void deliver(GeometryHandle handle, List<Lod> levels) {
    awaited.remove(handle);
    changed = true;
    try {
      scene.simplify(handle, levels);
    } catch (Refusal e) {
      without(e);
    }
  }

  private static List<Lod> without(Throwable cause) {
    System.getLogger("dev.diorama.viewport").log(System.Logger.Level.WARNING, "No levels", cause);
    return List.of();
  }
}
