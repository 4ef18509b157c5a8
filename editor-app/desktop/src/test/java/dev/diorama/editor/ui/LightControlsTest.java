package dev.diorama.editor.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Lens;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.Showroom;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.Lights;
import dev.diorama.editor.viewport.ShadingMode;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LightControlsTest {
  @TempDir Path folder;

  @Test
  void aCamerasAngleIsItsOwnAndAllElseOfItStays() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("twins.gltf"),
            """
            {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
             "nodes": [{"camera": 0}, {"camera": 0}],
             "cameras": [{"name": "wide", "type": "perspective",
               "perspective": {"yfov": 0.5, "znear": 0.1, "aspectRatio": 2}}]}
            """);
    try (User user = new User(folder.resolve("home"), file)) {
      User.act(() -> user.editor().select(Selection.of(1)));
      user.focuses("#camera-field-of-view");
      user.enters("90");
      user.seesTitle("*twins - Diorama");

      Model model = User.ask(user.editor()::document).model();
      assertThat(model.camera(model.nodes().link(0, "camera")))
          .isEqualTo(new Lens.Perspective(0.5f, 0.1f, Float.POSITIVE_INFINITY));
      JsonCursor own = model.field(Kind.CAMERA, model.nodes().link(1, "camera"));
      assertThat(own.get("perspective").get("yfov").number()).isEqualTo((float) (Math.PI / 2));
      assertThat(own.get("perspective").get("aspectRatio").number()).isEqualTo(2);
      assertThat(own.get("name").text()).isEqualTo("wide");
    }
  }

  @Test
  void theEnvironmentAndLightsAreEditedInTheWindowAndThePictureIsSaved() throws Exception {
    try (User user = new User(folder.resolve("home"), Showroom.wall(folder))) {
      Document opened = User.ask(user.editor()::document);
      user.focuses("#environment-exposure");
      user.enters("-1");
      user.seesTitle("*wall - Diorama");
      user.dropsFiles(Showroom.overcast(folder));
      user.reads("overcast.hdr");
      user.presses(KeyCode.CONTROL, KeyCode.Z);
      user.reads("Built in");
      user.presses(KeyCode.CONTROL, KeyCode.Z);
      user.sees(() -> assertThat(user.editor().document()).isSameAs(opened));

      user.clicks(user.find("#light-2"));
      user.sees(() -> assertThat(user.editor().selection()).isEqualTo(Selection.of(2)));
      user.runs("add spot light");
      user.focuses("#light-intensity");
      user.enters("25");
      user.sees(() -> {
        Light added = new Lights().in(user.editor().session().world()).getLast().light();
        assertThat(added.type()).isEqualTo(Light.Type.SPOT);
        assertThat(added.intensity()).isEqualTo(25);
      });

      user.runs("normals");
      XDisplay.eventually(() ->
          assertThat(user.picture().request().settings().shading()).isEqualTo(ShadingMode.NORMALS));
      user.runs("save picture");
      user.clicks(user.find("Transparent background"));
      user.focuses("#picture-width");
      user.enters("300");
      user.answersDialog("Save picture", folder.resolve("shot"));
      user.reads("Saved shot.png");
      Pixels saved = Images.decode(Blob.read(folder.resolve("shot.png")));
      assertThat(saved.width()).isEqualTo(300);
      assertThat(saved.rgba()[3]).isZero();
      assertThat(ByteBuffer.wrap(saved.rgba()).getInt(4 * (540 * 300 + 150)) & 0xffff)
          .isEqualTo(0xffff);
    }
  }
}
