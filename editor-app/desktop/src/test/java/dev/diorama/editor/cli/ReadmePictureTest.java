package dev.diorama.editor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Progress;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.State;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.project.Sample;
import dev.diorama.editor.ui.ManualPictures;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Path traces the sample for the README. It runs only with -Dpictures=FOLDER. */
@EnabledIfSystemProperty(named = "pictures", matches = ".+")
class ReadmePictureTest {
  @TempDir Path folder;

  @Test
  void theSampleIsRenderedInTheAfternoonSun() {
    Path project = folder.resolve("sample.diorama");
    Path picture = folder.resolve("sample.png");
    State afternoon =
        Scenes.send(
            new State(Sample.document()),
            "{'do': 'set', 'field': 'environment.sunElevation', 'value': 21}",
            "{'do': 'set', 'field': 'environment.sunAzimuth', 'value': -28}",
            "{'do': 'set', 'field': 'environment.sunStrength', 'value': 1.5}",
            "{'do': 'set', 'field': 'environment.exposure', 'value': 0.2}");
    ProjectFile.write(afternoon.document(), project, Progress.NONE);
    CapturedRun cli = new CapturedRun();
    assertThat(
            cli.run(
                "render",
                project,
                "-o",
                picture,
                "--traced",
                "--paths=20",
                "--size=1280x560",
                "--eye=29,12,38",
                "--target=0,3.2,0",
                "--fov=30"))
        .as(cli.err().toString())
        .isZero();
    ManualPictures.copy(picture, "sample");
  }
}
