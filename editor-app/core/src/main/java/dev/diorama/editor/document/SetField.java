package dev.diorama.editor.document;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.editor.value.ValueType;
import java.util.Locale;

/** The command {@code set}: changes one field of any number of rows. */
public record SetField<T>(Targets rows, Field<T> field, T value, Operation operation)
    implements Edit {
  /** The target of a setting. */
  public static final Targets PROJECT = Targets.of(0);

  /** What the value does to the one that each row has. */
  public enum Operation {
    SET,
    ADD,
    MULTIPLY
  }

  @Override
  public String label() {
    return "Change " + field.label().toLowerCase(Locale.ROOT);
  }

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Ids targets = rows.in(draft, field.entity());
    if (!targets.isEmpty() && targets.stream().allMatch(row -> field.get(document, row) == null)) {
      String owner =
          field.entity().equals(EntityType.NODE)
              ? NodeNames.listed(document, targets)
              : "that " + field.entity().name();
      throw new Refusal("There is no %s to set on %s.".formatted(field.name(), owner));
    }
    ValueType<T> type = field.type();
    field
        .access()
        .change(
            draft,
            targets,
            own ->
                switch (operation) {
                  case SET -> type.clamped(value);
                  case ADD -> type.combined(own, value, Double::sum);
                  case MULTIPLY -> type.combined(own, value, (a, b) -> a * b);
                });
  }
}
