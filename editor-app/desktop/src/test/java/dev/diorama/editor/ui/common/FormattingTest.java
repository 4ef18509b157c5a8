package dev.diorama.editor.ui.common;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.OperatingSystem;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FormattingTest {
  @Test
  void aHintNamesCmdOnAMacAlone() {
    String hint = "Ctrl: snap    Ctrl+drag: erase";
    assertThat(Formatting.hintOn(OperatingSystem.MACOS, hint))
        .isEqualTo("Cmd: snap    Cmd+drag: erase");
    assertThat(Formatting.hintOn(OperatingSystem.WINDOWS, hint)).isEqualTo(hint);
  }

  @Test
  void theDecimalMarkIsAPointOrAComma() {
    assertThat(Stream.of("1,5", "1.5", " +1.50 ", "15e-1").map(Formatting::parse))
        .containsOnly(Optional.of(1.5));
    assertThat(Formatting.parse("−,25")).contains(-0.25);
  }

  @Test
  void whatIsNotOneFiniteNumberIsRefused() {
    assertThat(
            Stream.of("", "-", "1,000.5", "NaN", "Infinity", "1e99", "2f", "0x1p3")
                .map(Formatting::parse))
        .containsOnly(Optional.empty());
  }

  @Test
  void aTypedChangeAppliesToEachValue() {
    assertThat(
            Stream.of("3", "+=0,5", "-=1", "*=3", "/=4")
                .map(typed -> NumberChange.parse(typed).orElseThrow().applyTo(2)))
        .containsExactly(3.0, 2.5, 1.0, 6.0, 0.5);
    assertThat(NumberChange.parse("/=0")).isEmpty();
  }
}
