package dev.diorama.editor.spatial;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EditContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * The worlds of the last few documents, so that an edit's costs only what differs. For one thread.
 */
public final class WorldCache {
  /** A drag's start, its last preview, and what lies between them. */
  private static final int KEPT = 4;

  private final Deque<World> recent = new ArrayDeque<>(List.of(World.EMPTY));
  private SceneIndex index = SceneIndex.EMPTY;

  public WorldCache() {}

  public static WorldCache of(EditContext context) {
    return context.cache(WorldCache.class, WorldCache::new);
  }

  public World world(Document document) {
    World world =
        recent.stream()
            .filter(each -> each.document().equals(document))
            .findFirst()
            .orElseGet(() -> recent.getFirst().update(document));
    remember(world);
    return world;
  }

  public void remember(World world) {
    recent.removeIf(each -> each.document().equals(world.document()));
    recent.addFirst(world);
    if (recent.size() > KEPT) {
      recent.removeLast();
    }
  }

  public SceneIndex index(World world) {
    index = index.update(world);
    return index;
  }

  /** The index as it was last brought up to date, for another thread to go on from. */
  public SceneIndex recentIndex() {
    return index;
  }

  /** Takes an index that another thread has made. */
  public void adopt(SceneIndex made) {
    index = made;
  }
}
