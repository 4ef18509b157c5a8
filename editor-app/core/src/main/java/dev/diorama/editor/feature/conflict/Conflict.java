package dev.diorama.editor.feature.conflict;

import dev.diorama.assets.Blob;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.Json;
import dev.diorama.editor.document.ColumnComponent;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Feature;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.value.RecordType;
import dev.diorama.editor.value.RowLists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A member of a record that two branches changed in different ways, or a thing that one deleted and
 * the other still uses.
 *
 * @param type of the record, as the stored form spells it
 * @param of the record's key, or a setting's name
 * @param path the member, and members within it; none if it is about the whole record
 * @param needs the rows that the sides name, which stay for as long as this does
 * @param blobs likewise
 */
public record Conflict(
    String type,
    String of,
    List<String> path,
    Version ours,
    Version theirs,
    RowLists needs,
    List<Blob> blobs) {
  /**
   * What one branch has, in the stored form.
   *
   * @param value in a list of one, which is empty if the branch has nothing there
   */
  public record Version(List<Json> value) {
    public static final Version ABSENT = new Version(List.of());

    /** Of a whole record. */
    public static final Version KEPT = of(Json.of(true));

    public static Version of(@Nullable Json json) {
      return json == null ? ABSENT : new Version(List.of(json));
    }

    public @Nullable Json json() {
      return value.isEmpty() ? null : value.getFirst();
    }
  }

  public static final ColumnComponent<Conflict> COMPONENT =
      new ColumnComponent<>(
          EntityType.CONFLICT, "between", () -> RecordType.of(Conflict.class), Component.Scope.OWN);

  /** How the warning about a project's conflicts begins. */
  public static final String WARNING = "A merge has left";

  public static final Feature FEATURE =
      new Feature("Merge conflicts", List.of(COMPONENT), List::of, List.of(), List.of());

  /** A conflict's key depends only on what it is about, so it is the same whoever merges. */
  public static long key(String of, List<String> path) {
    return Keys.derive(Keys.parse(of) + of.hashCode(), path.hashCode());
  }

  /** Drops the conflict about a member of a node, if there is one, since an edit has settled it. */
  public static void settle(Draft draft, int node, List<String> path) {
    int row = draft.find(EntityType.CONFLICT, key(Keys.text(draft.key(node)), path));
    if (row >= 0) {
      COMPONENT.set(draft, row, null);
    }
  }

  /** The rows of the unresolved conflicts. */
  public static Ids all(Document document) {
    IntList rows = new IntList();
    COMPONENT.column(document).forEachRow(rows::add);
    return rows.toIds();
  }

  public EntityType entity() {
    return EntityType.named(type).orElse(EntityType.SETTINGS);
  }

  /** The row that it is about; -1 if that is gone. */
  public int row(Document document, EditContext context) {
    int row =
        entity().equals(EntityType.SETTINGS) ? 0 : context.find(document, entity(), Keys.parse(of));
    return row >= 0 && (entity().equals(EntityType.NODE) || document.has(entity(), row)) ? row : -1;
  }
}
