package dev.diorama.editor.viewport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Validator;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.material.Rgba;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.Showroom;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.Delete;
import dev.diorama.editor.feature.lighting.AddLight;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.Lights;
import dev.diorama.editor.spatial.World;
import dev.diorama.render.Validation;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LightingTest {
  @TempDir Path folder;

  private final List<String> warnings = new ArrayList<>();
  private final StillRenderer stills = new StillRenderer(warnings::add);

  @AfterEach
  void closesWithNoValidationMessage() {
    stills.close();
    assertThat(warnings).isEmpty();
    assertThat(Validation.takeMessages()).isEmpty();
  }

  @Test
  void aProjectKeepsItsPanoramaAndExposureAndNoExportHoldsThem() throws IOException {
    Path hdr = Showroom.overcast(folder);
    Blob bytes = Blob.read(hdr);
    State state =
        Scenes.send(
            Scenes.open(Showroom.wall(folder)),
            "{'do':'import','path':'%s'}".formatted(hdr),
            "{'do':'set','field':'environment.exposure','value':-1}",
            "{'do':'set','field':'environment.toneMapped','value':false}");
    Files.delete(hdr);
    Path project = folder.resolve("lit.diorama");
    ProjectFile.write(state.document(), project, Progress.NONE);

    assertThat(middle(Scenes.open(project)) & 255)
        .isCloseTo(Math.round(255 * Rgba.toSrgb(0.25)), within(1));
    assertThat(Scenes.holds(Scenes.export(state.document(), folder.resolve("out.glb")), bytes))
        .isFalse();
  }

  @Test
  void switchingTheVariantChangesThePictureAndBack() {
    State plain = Scenes.open(Showroom.wall(folder));
    int white = middle(plain);
    int red = middle(Scenes.send(plain, "{'do':'set','field':'variant','value':'red'}"));
    assertThat(white & 255).isGreaterThan(180);
    assertThat(red & 255).isLessThan(60);
    assertThat(middle(plain)).isEqualTo(white);
  }

  @Test
  void anEditedLightShinesAloneAndIsExportedWithTheAddedOnes() {
    State dark =
        Scenes.send(
            Scenes.open(Showroom.wall(folder)),
            "{'do':'set','field':'environment.skyStrength','value':0}",
            "{'do':'set','field':'environment.sunStrength','value':0}");
    assertThat(middle(dark)).isZero();
    State lit =
        Scenes.send(
            Scenes.select(dark, "left"),
            "{'do':'set','nodes':'selection','field':'light.intensity','value':2}");
    assertThat(middle(lit) & 255).isGreaterThan(150);
    assertThat(middle(lit.after(new Delete(Targets.SELECTION)))).isZero();

    for (Light.Type type : Light.Type.values()) {
      lit = lit.after(new AddLight(type, "", new Vector3d(0, 1, 0), 1));
    }
    Path glb = Scenes.export(lit.document(), folder.resolve("out.glb"));
    assertThat(new Lights().in(World.of(Scenes.open(glb).document())))
        .map(placed -> placed.light().type() + " " + placed.light().intensity())
        .containsExactly(
            "POINT 2.0", "POINT 0.0", "POINT 4.0", "SPOT 4.0", "DIRECTIONAL 3.0", "AREA 4.0");
    Validator.assertValid(glb);
  }

  private int middle(State state) {
    Camera camera = Camera.lookingAt(new Vector3d(0, 0, 5), new Vector3d(), 0.1f);
    Pixels pixels =
        stills.render(World.of(state.document()), new RenderSettings(camera, 1, 1)).pixels();
    return ByteBuffer.wrap(pixels.rgba()).getInt() >>> 8;
  }
}
