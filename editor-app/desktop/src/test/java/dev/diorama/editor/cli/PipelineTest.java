package dev.diorama.editor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.Validator;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.library.Outcome;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.spatial.World;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a build pipeline does: scripts, exports onto what is there, and git. */
class PipelineTest {
  private static final Path DOCS = Path.of("../../docs");
  private static final Path LAUNCHER = Path.of("../../diorama").toAbsolutePath().normalize();

  @TempDir Path folder;
  private final CapturedRun cli = new CapturedRun();

  /** In the folder, with {@code diorama} as the real launcher. */
  private ExternalTool.Result shell(String script) {
    return ExternalTool.onPath(
            "bash",
            "-ec",
            "diorama() { '%s' \"$@\"; }; cd '%s'; export XDG_DATA_HOME=$PWD/.home; %s"
                .formatted(LAUNCHER, folder, script))
        .attempt();
  }

  @Test
  void theReferencePageIsWhatTheRegistrySays() {
    assertThat(cli.run("commands")).isZero();
    assertThat(DOCS.resolve("commands.md"))
        .as("run ./diorama commands > docs/commands.md")
        .usingCharset(StandardCharsets.UTF_8)
        .hasContent(cli.out().toString());
  }

  @Test
  void solidCopiesOfOneMeshAreExportedForTheWeb() {
    shell(
        """
        diorama run -o rooms.glb --preset web <<'END'
        {"do": "rooms", "name": "hall", "cells": [[0, 0], [1, 0]]}
        {"do": "set", "nodes": ["hall"], "field": "collision", "value": "mesh"}
        END
        """);
    assertThat(folder.resolve("rooms.glb")).isNotEmptyFile();
  }

  @Test
  void theManualsExamplesRun() {
    Path project = folder.resolve("ring.dscene");
    assertThat(cli.run("run", "--script", DOCS.resolve("examples/ring.py"), "-o", project))
        .as(cli.err().toString())
        .isZero();
    assertThat(
            cli.run(
                "run",
                project,
                "--script",
                DOCS.resolve("examples/drop-loot.mjs"),
                "-o",
                folder.resolve("ring.glb")))
        .as(cli.err().toString())
        .isZero();
    Validator.assertValid(folder.resolve("ring.glb"));
    Document document = Scenes.open(folder.resolve("ring.glb")).document();
    assertThat(Scenes.nodes(document, "cube.*"))
        .hasSize(12)
        .allMatch(
            cube -> Math.abs(document.nodes().translation(cube, new Vector3d()).y - 3) < 1e-6);
  }

  @Test
  void aRefusedCommandLetsTheOthersRunAndLeavesTheOutputAsItWas() throws IOException {
    Files.writeString(folder.resolve("out.glb"), "old");
    ExternalTool.Result result =
        shell(
"""
printf '%s\\n' '{"do":"plase"}' '' '{"do":"place","model":"cube","name":"石"}' '{"do":"find"}' | diorama run -o out.glb >answers
""");
    assertThat(result.status()).isOne();
    assertThat(result.output()).contains("Line 1", "not written");
    assertThat(Files.readAllLines(folder.resolve("answers")))
        .satisfiesExactly(
            first -> assertThat(first).startsWith("{\"error\":"),
            second -> assertThat(second).startsWith("{\"node\":"),
            third -> assertThat(third).contains("\"name\":\"石\""));
    assertThat(folder.resolve("out.glb")).hasContent("old");
  }

  @Test
  void noCommandDestroysItsInput() {
    Path picture = TestModels.write(folder.resolve("p.png"), TestModels.png(1));
    Path model =
        Scenes.export(
            Scenes.place(Scenes.withShapes(), "cube", 0, 0, 0).document(), folder.resolve("a.glb"));
    Blob before = Blob.read(model);
    assertThat(cli.run("render", picture, "-o", picture)).isOne();
    assertThat(cli.run("export", model, "-o", model, "--instancing")).isOne();
    assertThat(cli.run("run", model, "-o", model)).isOne();
    assertThat(cli.err().toString().lines())
        .hasSize(3)
        .allMatch(line -> line.contains("is an input"));
    assertThat(List.of(Blob.read(picture), Blob.read(model)))
        .containsExactly(TestModels.png(1), before);
  }

  @Test
  void anExportSaysWhenTheProjectsSourcesHaveChanged() {
    Path picture = TestModels.write(folder.resolve("kit/moss.png"), TestModels.png(1));
    Path project = folder.resolve("level.diorama");
    ProjectFile.write(
        Scenes.empty().after(Scenes.importing(picture)).document(), project, Progress.NONE);
    assertThat(cli.run("export", project, "-o", folder.resolve("out.glb"))).isZero();
    assertThat(cli.err().toString()).isEmpty();
    TestModels.write(picture, TestModels.png(2));
    assertThat(cli.run("export", project, "-o", folder.resolve("out.glb"))).isZero();
    assertThat(cli.err().toString()).contains("sources have changed", "moss.png");
  }

  @Test
  void gitMergesAndComparesThroughDioramaAndGetsBackTheDataOfAModelThatOneBranchRemoved() {
    ExternalTool.Result result =
        shell(
"""
edit() { printf '%s\\n' "$@" | diorama run level.dscene -o level.dscene >/dev/null; }
commit() { git add -A; git -c user.name=test -c user.email=test@example.invalid commit -qm change; }
git init -q -b main .; echo .home >.gitignore; git config core.autocrlf true
echo '{"do":"place","model":"cube","name":"loot"}' | diorama run -o level.dscene >/dev/null
diorama setup-git; commit; git checkout -qb other
edit '{"do":"set","nodes":"loot","field":"properties.hp","value":40}' '{"do":"place","model":"sphere","name":"ball"}'
git diff level.dscene; commit; git checkout -q main
edit '{"do":"move","nodes":"loot","offset":[1,0,0]}' '{"do":"remove-model","model":"sphere"}'; commit
git -c user.name=test -c user.email=test@example.invalid merge other || git diff --cached
edit '{"do":"resolve","side":"theirs"}'
""");
    assertThat(result.status()).as(result.output()).isZero();
    assertThat(result.output())
        .contains(
            "changed loot: property hp to 40",
            "level.dscene: unmerged",
            "conflict: sphere: ours is deleted, and theirs is kept");
    Outcome<Document> merged = ProjectFile.read(folder.resolve("level.dscene"));
    assertThat(merged.warnings()).isEmpty();
    Document document = merged.value();
    assertThat(World.of(document).bounds(Scenes.node(document, "ball")).isEmpty()).isFalse();
    assertThat(World.of(document).origin(Scenes.node(document, "loot"), new Vector3d()).x).isOne();
    assertThat(document.nodes().rest(Scenes.node(document, "loot")).object("extras").has("hp"))
        .isTrue();
  }
}
