package dev.diorama.editor.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingTest {
  @ParameterizedTest
  @CsvSource({
    "cbue, cube",
    "Barel, barrel",
    "light, add-light",
    "densty, scatter.density",
    "marker,",
    "oak,",
    "x,"
  })
  void aNameIsSuggestedOnlyIfItCouldHaveBeenMeant(String typed, String meant) {
    Stream<String> names = Stream.of("cube", "barrel", "rock", "add-light", "scatter.density");

    assertThat(Spelling.unknown(typed, "thing", names))
        .hasMessageEndingWith(meant == null ? "\"." : "Did you mean \"%s\"?".formatted(meant));
  }
}
