package dev.diorama.editor.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Progress;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.cli.Main;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.State;
import dev.diorama.editor.project.ProjectFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TeamsInTheWindowTest {
  @TempDir Path folder;

  private Path saved(State state, String name) {
    ProjectFile.write(state.document(), folder.resolve(name), Progress.NONE);
    return folder.resolve(name);
  }

  private static double xOf(User user, String name) {
    Document document = user.editor().document();
    return document.nodes().translation(Scenes.node(document, name), new Vector3d()).x;
  }

  @Test
  void aConflictIsSettledATableIsMappedAndFollowedAndAllIsReverted() throws Exception {
    State base =
        Scenes.send(Scenes.withShapes(), "{'do': 'place', 'model': 'cube', 'name': 'door'}");
    String move = "{'do': 'set', 'nodes': ['door'], 'field': 'position', 'value': [%d, 0, 0]}";
    Path ours = saved(Scenes.send(base, move.formatted(1)), "level.dscene");
    assertThat(
            Main.commandLine()
                .execute(
                    "merge",
                    saved(base, "base.dscene").toString(),
                    ours.toString(),
                    saved(Scenes.send(base, move.formatted(2)), "theirs.dscene").toString()))
        .isOne();
    Path table =
        Files.writeString(
            folder.resolve("plots.csv"),
            "Plots of week 3\nPlot;Model;East;Z;Owner\n007;sphere;1,5;2;Ann\n008;cube;-2;2;Bo\n");

    try (User user = new User(folder.resolve("home"), ours)) {
      user.reads("1 merge conflict");
      user.shoots("conflict");
      user.clicks(user.find("#take-theirs"));
      user.sees(() ->
          assertThat(List.of(xOf(user, "door"), user.editor().history().labels()))
              .containsExactly(2.0, List.of("Resolve")));

      user.dropsFiles(table);
      user.reads("plots.csv: 2 rows");
      user.chooses("#column-id", "Plot");
      user.chooses("#column-x", "East");
      user.shoots("table");
      user.clicks(user.find("Add"));
      user.sees(() -> assertThat(xOf(user, "007")).isEqualTo(1.5));
      Files.writeString(table, "Plot;Model;East;Z;Owner\n007;sphere;4;2;Ann\n");
      user.sees(() -> assertThat(xOf(user, "007")).isEqualTo(4));

      user.runs("revert");
      user.clicks(user.find("Revert"));
      user.sees(() -> assertThat(Scenes.names(user.editor().document())).containsExactly("door"));
    }
  }
}
