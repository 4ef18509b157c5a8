package dev.diorama.editor.document;

import dev.diorama.assets.column.Chunked;
import dev.diorama.editor.value.SimpleType;
import dev.diorama.editor.value.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The components that are one bit of a node. Project formats 1 and 2 store these very bits. */
public enum Flag implements Component<Boolean> {
  /** Set on a whole subtree. */
  DELETED(1, "deleted", Scope.COPIED),
  /** A row of a library model, in no scene. Set on a whole subtree. */
  TEMPLATE(2, "template", Scope.OWN),
  /** Not drawn, nor what is under it. It is exported all the same. */
  HIDDEN(4, "hidden", Scope.INHERITED_BY_PARTS),
  /** Not picked in the viewport, nor what is under it. */
  LOCKED(8, "locked", Scope.INHERITED_BY_PARTS),
  /** Hidden only until the isolation of other nodes ends. */
  SET_ASIDE(16, "setAside", Scope.OWN),
  /** Painted by the tile brush, which may replace it. */
  TILE(32, "tile", Scope.COPIED),
  /** An instance that its parent's recipe has made. */
  GENERATED(64, "generated", Scope.COPIED),
  /** An edit has set its matrix, so an export splits it in two if that is sheared. */
  RESHAPED(128, "sheared", Scope.INHERITED_BY_PARTS),
  /** An edit has given it another parent, which may have parted a skeleton. */
  REPARENTED(256, "reparented", Scope.INHERITED_BY_PARTS),
  /** A group that the tile brush has made for its tiles. */
  TILE_LAYER(512, "tileLayer", Scope.OWN),
  /** Left out of every export, with what is under it. */
  NOT_EXPORTED(1024, "notExported", Scope.INHERITED_BY_PARTS),
  /** What is under it is instanced by an export that goes by the groups. */
  INSTANCED(2048, "instanced", Scope.INHERITED_BY_PARTS),
  /** What is under it stays plain nodes in every export. */
  NEVER_INSTANCED(4096, "neverInstanced", Scope.INHERITED_BY_PARTS);

  /** Those that decide what becomes of a subtree in an export. */
  public static final List<Flag> OF_EXPORTS = List.of(NOT_EXPORTED, INSTANCED, NEVER_INSTANCED);

  private final int bit;
  private final String member;
  private final Scope scope;

  Flag(int bit, String member, Scope scope) {
    this.bit = bit;
    this.member = member;
    this.scope = scope;
  }

  public boolean in(int flags) {
    return (flags & bit) != 0;
  }

  /** Whether no other flag is set. */
  public boolean isAllIn(int flags) {
    return (flags & ~bit) == 0;
  }

  int set(int flags, boolean on) {
    return on ? flags | bit : flags & ~bit;
  }

  @Override
  public void set(Draft draft, int row, @Nullable Boolean on) {
    draft.set(this, row, on != null && on);
  }

  @Override
  public EntityType entity() {
    return EntityType.NODE;
  }

  @Override
  public String member() {
    return member;
  }

  @Override
  public ValueType<Boolean> type() {
    return SimpleType.SWITCH;
  }

  @Override
  public Scope scope() {
    return scope;
  }

  @Override
  public @Nullable Boolean get(Document document, int row) {
    return has(document, row) ? true : null;
  }

  @Override
  public Chunked<?> column(Document document) {
    return document.flags();
  }

  @Override
  public boolean has(Document document, int row) {
    return document.is(this, row);
  }
}
