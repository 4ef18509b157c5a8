package dev.diorama.editor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.TestData;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.web.Web;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.feature.library.FileType;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.viewport.Backdrop;
import dev.diorama.editor.viewport.RenderSettings;
import dev.diorama.editor.viewport.ShadingMode;
import dev.diorama.editor.viewport.StillRenderer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

class KitFormatsPictureTest {
  private static final int SIDE = 64;

  @Test
  void eachModelOfAKitLooksTheSameFromAllThreeOfItsFiles() throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(TestData.path("prototype-kit"))) {
      files = all.filter(FileType.MODEL::matches).sorted().toList();
    }
    Map<String, List<Path>> models =
        files.stream()
            .collect(Collectors.groupingBy(FileNames::stem, TreeMap::new, Collectors.toList()));
    // The dummy's OBJ is only its base. Each of its other parts is an OBJ of its own.

    models.values().removeIf(formats -> formats.size() < 3);
    assertThat(models).hasSize(72);
    models.get("Dummy_Base").removeIf(file -> FileNames.suffix(file).equals("obj"));
    try (StillRenderer renderer =
        new StillRenderer(warning -> {
          throw new AssertionError(warning);
        })) {
      SoftAssertions softly = new SoftAssertions();
      models.forEach((name, formats) -> {
        List<World> worlds =
            formats.stream().map(file -> World.of(Scenes.open(file).document())).toList();
        var settings =
            new RenderSettings(
                Camera.framing(worlds.getFirst().bounds(), Camera.THREE_QUARTERS, 1),
                SIDE,
                SIDE,
                ShadingMode.LIT,
                1,
                false,
                Backdrop.colour(0));
        List<Pixels> pictures =
            worlds.stream().map(world -> renderer.render(world, settings).pixels()).toList();
        for (int other = 1; other < pictures.size(); other++) {
          softly
              .assertThat(Web.psnr(pictures.get(other), pictures.getFirst()))
              .as("%s, in dB", formats.get(other))
              .isGreaterThan(35);
        }
      });
      softly.assertAll();
    }
  }
}
