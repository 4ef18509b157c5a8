package dev.diorama.assets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DecimalsTest {
  @Test
  void numbersAreShownWithoutNoise() {
    assertThat(Stream.of(0.1, -1e-7, 89.99999, 1200.0, 0.000412).map(Decimals::shown))
        .containsExactly("0.1", "0", "90", "1200", "0.00041");
  }
}
