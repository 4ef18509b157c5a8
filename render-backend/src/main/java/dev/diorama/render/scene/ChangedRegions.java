package dev.diorama.render.scene;

import java.util.ArrayList;
import java.util.List;

/**
 * Where the scene's surfaces have changed since the last frame, so that shadow maps can be kept
 * elsewhere.
 */
public final class ChangedRegions {
  /** With more boxes than this, everything counts as changed. */
  private static final int MAX_BOXES = 8192;

  private final List<Aabb> boxes = new ArrayList<>();
  private boolean everything;

  ChangedRegions() {}

  public boolean isEverything() {
    return everything;
  }

  /** In the world. They say nothing if {@link #isEverything}. */
  public List<Aabb> boxes() {
    return boxes;
  }

  /** Call it once every shadow map has seen the changes. */
  public void clear() {
    boxes.clear();
    everything = false;
  }

  void add(Aabb box) {
    if (boxes.size() == MAX_BOXES) {
      addEverything();
    } else if (!everything) {
      boxes.add(box);
    }
  }

  void addEverything() {
    everything = true;
  }
}
