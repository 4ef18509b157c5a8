package dev.diorama.editor.ui.common;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.OperatingSystem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import org.junit.jupiter.api.Test;

class ActionTest {
  @Test
  void backspaceDeletesOnAMacAndNowhereElse() {
    assertThat(Action.keysOn(OperatingSystem.MACOS, "Delete"))
        .containsExactly(
            new KeyCodeCombination(KeyCode.BACK_SPACE), new KeyCodeCombination(KeyCode.DELETE));
    assertThat(Action.keysOn(OperatingSystem.WINDOWS, "Delete"))
        .containsExactly(new KeyCodeCombination(KeyCode.DELETE));
  }
}
