package dev.diorama.editor.feature.rooms;

import dev.diorama.editor.feature.rooms.MarkEdges.EdgeKind;
import org.jspecify.annotations.Nullable;

/** What the rooms tool draws. */
enum RoomsMode {
  ROOM(
      'r',
      "Drag: a room    Drag a wall: move it    Shift+drag: a room, even from a wall    Ctrl+drag: erase"),
  BRUSH('b', "Drag: paint cells    Ctrl+drag: erase"),
  WALL('v', "Drag along edges: an inner wall    Ctrl+drag: take walls away"),
  DOOR('d', "Click an edge: a door, or a wall again"),
  WINDOW('n', "Click an edge: a window, or a wall again"),
  STAIRS('a', "Drag from a cell towards the top of the stairs    Ctrl+click: take them away");

  final char key;
  final String hint;

  RoomsMode(char key, String hint) {
    this.key = key;
    this.hint = hint;
  }

  boolean paintsCells() {
    return this == ROOM || this == BRUSH;
  }

  /** Null unless it makes doors or windows. */
  @Nullable EdgeKind opening() {
    return switch (this) {
      case DOOR -> EdgeKind.DOOR;
      case WINDOW -> EdgeKind.WINDOW;
      case ROOM, BRUSH, WALL, STAIRS -> null;
    };
  }
}
