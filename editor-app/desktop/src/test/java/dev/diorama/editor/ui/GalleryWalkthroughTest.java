package dev.diorama.editor.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.ExternalTool;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows docs/gallery.md into Chromium. It runs only with -Dpictures=FOLDER, to take that page's
 * pictures.
 */
@EnabledIfSystemProperty(named = "pictures", matches = ".+")
class GalleryWalkthroughTest {
  private static final List<String> TITLES = List.of("Dawn", "Dusk", "Heath", "Noon", "Winter");

  /** Paints rows of hills under a sun, in a hue of its own for each file. */
  private static final String PAINTER =
      """
      import math, sys
      from PIL import Image, ImageDraw
      for n, file in enumerate(sys.argv[1:]):
          hue = [15, 275, 95, 40, 205][n]
          image = Image.new('RGB', (512, 512), f'hsl({hue + 15}, 80%, 82%)')
          draw = ImageDraw.Draw(image)
          draw.circle((110 + 70 * n, 140), 55, 'ivory')
          for row in range(5):
              ridge = [(x, 220 + 60 * row + 32 * math.sin(x / (50 + 14 * row) + 2 * row + 3 * n)) for x in range(513)]
              draw.polygon(ridge + [(512, 512), (0, 512)], f'hsl({hue}, 55%, {64 - 11 * row}%)')
          image.save(file)
      """;

  @TempDir Path folder;

  @Test
  void picturesAreHungLitAndShownOnAPage() throws Exception {
    Path[] pictures =
        TITLES.stream().map(title -> folder.resolve(title + ".png")).toArray(Path[]::new);
    ExternalTool.python(PAINTER).run((Object[]) pictures);
    Path page = folder.resolve("site/index.html");
    try (User user = new User(folder.resolve("home"))) {
      user.presses(KeyCode.CONTROL, KeyCode.N);
      PlanOnScreen plan = PlanOnScreen.zoomedOut(user, 100);
      user.presses(KeyCode.SHIFT, KeyCode.B);
      user.drags(plan.at(-1, -1), plan.at(1, 0));
      user.presses(KeyCode.Q);
      user.sends(
          "{'do': 'set', 'materials': 'blockout wall', 'field': 'material.colourMap', 'value': null}",
          "{'do': 'set', 'materials': 'blockout wall', 'field': 'material.colour', 'value': '#ffffff'}");
      user.dropsFiles(user.find("#models", "quad"), pictures);
      user.chooses("#new-gallery-layout", "Line");
      user.clicks(user.find("Add"));
      user.hasDone("Add gallery");
      user.jumpTo(plan.at(0, 0));
      user.transforms("g", "z", "-5.8");
      user.transforms("g", "y", "1.2");

      user.clicks(user.find("#objects-tab"));
      user.picks("#objects", "spot light");
      user.presses(KeyCode.P);
      user.clicks(plan.at(-0.8, -1));
      user.presses(KeyCode.Q);
      user.transforms("g", "y", "0.8");
      user.transforms("r", "x", "55");
      user.transforms("shift+d", "x", "1.6");
      for (int light = 2; light < TITLES.size(); light++) {
        user.presses(KeyCode.SHIFT, KeyCode.R);
      }
      user.picks("#objects", "point light");
      user.presses(KeyCode.P);
      user.clicks(plan.at(0, 0.2));
      user.presses(KeyCode.Q);

      user.sends(
          "{'do': 'set', 'nodes': ['Heath'], 'field': 'properties.caption', 'value': 'Heath, 2026'}");
      user.jumpTo(plan.at(0, 0));
      user.presses(KeyCode.SHIFT, KeyCode.W);
      user.reads("Walking");
      user.presses(KeyCode.CONTROL, KeyCode.ALT, KeyCode.DIGIT0);
      ManualPictures.screenshot(user, "gallery-walk");
      user.presses(KeyCode.ESCAPE);
      user.presses(KeyCode.F2);
      user.enters("Entrance");
      user.clicks(user.find("rooms_0001"));
      user.ticks("#rooms-ceilings");
      user.presses(KeyCode.CONTROL, KeyCode.E);
      user.focuses("#export-file");
      User.act(() -> ((TextField) user.root().lookup("#export-file")).setText("site/index.html"));
      user.ticks("#export-bake");
      user.reads("to download");
      ManualPictures.screenshot(user, "gallery-export");
      user.focuses("#export-file");
      user.enters(page.toString());
      user.reads("Exported");
    }
    Path visit =
        Files.writeString(
            folder.resolve("visit.cjs"),
            """
            module.exports = async (page) => {
              await page.evaluate('viewer.goTo(0, false)');
              // A click is tested against the frame that is on show.
              await page.screenshot({ timeout: 0 });
              await page.mouse.click(480, 265);
              await page.getByText('Heath, 2026').locator('visible=true').first().waitFor();
              await page.screenshot({ path: `${__dirname}/page.png`, timeout: 0 });
            };
            """);
    assertThat(ExternalTool.viewPages().run("--size", "960x540", "--script", visit, page))
        .contains("\"problems\":[]");
    ManualPictures.copy(folder.resolve("page.png"), "gallery-page");
  }
}
