package dev.diorama.editor.document;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one feature adds to the editor.
 *
 * @param families fields whose names hold a part that the user chooses
 */
public record Feature(
    String title,
    List<Component<?>> components,
    Supplier<List<Field<?>>> fields,
    List<Family> families,
    List<Class<? extends Command>> commands) {
  /**
   * Fields such as {@code properties.NAME}.
   *
   * @param example one of them, for the reference page
   * @param find gives the field of a name, or null if it is none of these
   */
  public record Family(Field<?> example, Function<String, @Nullable Field<?>> find) {}
}
