package dev.diorama.editor.feature.library;

import java.util.List;
import java.util.stream.Stream;

/**
 * The result of work on files, and sentences about what did not go as it should.
 *
 * @param isPartial whether some of the file's content could not be read, and would be lost if the
 *     result were saved over it
 */
public record Outcome<T>(T value, List<String> warnings, boolean isPartial) {
  public Outcome(T value, List<String> warnings) {
    this(value, warnings, false);
  }

  public Outcome<T> warning(String more) {
    return new Outcome<>(
        value, Stream.concat(warnings.stream(), Stream.of(more)).toList(), isPartial);
  }
}
