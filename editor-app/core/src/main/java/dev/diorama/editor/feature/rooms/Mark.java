package dev.diorama.editor.feature.rooms;

import dev.diorama.editor.spatial.Heading;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the user has put on a cell or an edge. */
public enum Mark {
  /** An empty cell; an edge that has a wall only if it is an outer one. */
  NONE,
  FLOOR,
  /** Named by the way up. */
  STAIRS_EAST,
  STAIRS_NORTH,
  STAIRS_WEST,
  STAIRS_SOUTH,
  WALL,
  DOOR,
  WINDOW,
  /** An edge with no wall, even if it is an outer one. */
  OPEN;

  static final List<Mark> ALL = List.of(values());
  private static final List<Mark> STAIRS =
      List.of(STAIRS_EAST, STAIRS_NORTH, STAIRS_WEST, STAIRS_SOUTH);

  static Mark stairs(Heading up) {
    return STAIRS.get(up.quarters);
  }

  /** Null unless it is stairs. */
  @Nullable Heading wayUp() {
    return STAIRS.contains(this) ? Heading.ALL.get(STAIRS.indexOf(this)) : null;
  }

  boolean isOfCells() {
    return this == FLOOR || STAIRS.contains(this);
  }
}
