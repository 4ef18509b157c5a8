package dev.diorama.editor.feature.table;

import dev.diorama.editor.value.RecordType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which of a spreadsheet's columns says what, by their headings. With null it is the column of that
 * very name, if there is one, and with "" none.
 */
public record TableColumns(
    @Nullable String id,
    @Nullable String model,
    @Nullable String x,
    @Nullable String y,
    @Nullable String z,
    @Nullable String turn,
    @Nullable String scale,
    @Nullable String texture,
    @Nullable String tint) {
  private static final RecordType<TableColumns> TYPE = RecordType.of(TableColumns.class);

  public static final TableColumns BY_NAME = TYPE.defaults();

  /** What a column can say, in the order in which an export writes them. */
  public static final List<String> ROLES = TYPE.memberNames();

  /** Those that a file must have, unless the user says that it has none. */
  public static final List<String> REQUIRED = List.of("id", "x", "z");

  public String heading(String role) {
    return (String) Objects.requireNonNullElse(TYPE.member(role).in(this), role);
  }

  public TableColumns with(String role, String heading) {
    return TYPE.with(this, TYPE.member(role), heading.equalsIgnoreCase(role) ? null : heading);
  }
}
