package dev.diorama.editor.document;

import java.util.List;

/** What can be true of a row. Projects store the bits, so they never change. */
public enum Flag {
  /** Set on a whole subtree. */
  DELETED(1),
  /** A row of a library model, in no scene. Set on a whole subtree. */
  TEMPLATE(2),
  /** Not drawn, nor what is under it. It is exported all the same. */
  HIDDEN(4),
  /** Not picked in the viewport, nor what is under it. */
  LOCKED(8),
  /** Hidden only until the isolation of other nodes ends. */
  SET_ASIDE(16),
  /** Painted by the tile brush, which may replace it. */
  TILE(32),
  /** A scatter's instance that the user has changed, and that its settings no longer touch. */
  HAND_SET(64),
  /** An edit has set its matrix, so an export splits it in two if that is sheared. */
  RESHAPED(128),
  /** An edit has given it another parent, which may have parted a skeleton. */
  REPARENTED(256),
  /** A group that the tile brush has made for its tiles. */
  TILE_LAYER(512),
  /** Left out of every export, with what is under it. */
  NOT_EXPORTED(1024),
  /** What is under it is instanced by an export that goes by the groups. */
  INSTANCED(2048),
  /** What is under it stays plain nodes in every export. */
  NEVER_INSTANCED(4096);

  /** One more than any row's bits can add up to. */
  public static final int LIMIT = 8192;

  /** Those that decide what becomes of a subtree in an export. */
  public static final List<Flag> OF_EXPORTS = List.of(NOT_EXPORTED, INSTANCED, NEVER_INSTANCED);

  private final int bit;

  Flag(int bit) {
    this.bit = bit;
  }

  public boolean in(int flags) {
    return (flags & bit) != 0;
  }

  int set(int flags, boolean on) {
    return on ? flags | bit : flags & ~bit;
  }
}
