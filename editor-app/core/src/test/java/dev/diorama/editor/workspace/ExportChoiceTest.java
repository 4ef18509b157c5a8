package dev.diorama.editor.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.export.InstancingMode;
import dev.diorama.editor.project.Settings;
import dev.diorama.editor.project.UserFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportChoiceTest {
  @TempDir Path folder;

  @Test
  void theLastChoiceComesBackButNeverWithTheNameOfAnotherFile() throws IOException {
    Settings settings = new Settings(UserFolders.under(folder));
    Files.createFile(folder.resolve("wall.glb"));
    assertThat(ExportChoice.recall(settings, "wall", folder).file()).hasFileName("wall-2.glb");

    ExportChoice chosen =
        new ExportChoice(
            Files.createFile(folder.resolve("wall.gltf")),
            Ids.EMPTY,
            true,
            ExportOptions.PLAIN.with(InstancingMode.ALL),
            "",
            false);
    chosen.remember(settings);

    assertThat(ExportChoice.recall(settings, "wall", folder.resolve("elsewhere")))
        .isEqualTo(chosen);
  }
}
