package dev.diorama.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.model.Lens;
import dev.diorama.render.RendererFixture.Picture;
import dev.diorama.render.api.RenderPrimitive;
import dev.diorama.render.api.View;
import java.util.Map;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class ShadowsTest extends LitRendererFixture {
  private static final Vector3f TO_SUN = new Vector3f(1, 0, 1);
  private static final int SUNNY = grey(Math.sqrt(0.5) * 2 / Math.PI);

  ShadowsTest() {
    place(0, diffuseWhite(""), at(-40, -40, 0).scale(120));
  }

  @Test
  void aLeafCastsAShadowOnlyWhereItsMaskLeavesIt() {
    Material leaf =
        gltf("{'alphaMode': 'MASK', 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}");
    for (int i = 0; i < 2; i++) {
      var maps =
          Map.of(Channel.BASE_COLOR, texture(i == 0 ? 0xffffffff : 0xffffff00, Channel.BASE_COLOR));
      scene.place(
          1 + i, mesh(new RenderPrimitive(square, leaf, maps)), at(70, 10 + 30 * i, 25).scale(10));
    }
    light(0, TO_SUN, 2);
    for (int samples : new int[] {1, 4}) {
      Picture picture = draw(shadowed(flat(64, 64, samples, true, new View.Background.Sky()), 0));
      picture.assertShows(50, 15, BLACK);
      picture.assertShows(50, 45, SUNNY);
      picture.assertShows(40, 15, SUNNY);
    }
    draw(lit(64, 64)).assertShows(50, 15, SUNNY);
  }

  @Test
  void aShadowsEdgeStaysStillAsTheCameraMoves() {
    place(1, diffuseWhite(""), at(60, 20, 25).rotateZ(0.3f).scale(15));
    light(0, TO_SUN, 2);
    Picture first = draw(shadowed(lit(64, 64), 0));
    first.assertShows(40, 29, BLACK);
    for (int moved = 1; moved < 6; moved++) {
      Picture next = draw(shadowed(lit(64, 64), moved));
      for (int i = 0; i < 40 * 64; i++) {
        next.assertShows(i / 64 + 10 - moved, i % 64, first.rgb(i / 64 + 10, i % 64));
      }
    }
  }

  @Test
  void aCornerHidesTheEnvironmentButNeitherSunNorAnUnlitSurface() {
    place(
        1,
        diffuseWhite(""),
        at(0, 0, 10).rotateY((float) (Math.PI / 2)).translate(0, -40, 0).scale(10, 120, 1));
    View view =
        like(
            lit(200, 200),
            new Matrix4x3f().rotateY(0.7f).translate(0, 0, 20),
            new Lens.Perspective(0.8f, 1, 200),
            View.Mode.LIT,
            true);
    light(0.5f, TO_SUN, 0);
    Picture overcast = draw(view);
    assertThat(overcast.rgb(101, 100)).isLessThan(grey(0.4));
    overcast.assertShows(160, 100, grey(0.5));

    light(0, TO_SUN, 2);
    draw(view).assertShows(101, 100, SUNNY);

    place(0, gltf("{'extensions': {'KHR_materials_unlit': {}}}"), at(-40, -40, 0).scale(120));
    light(0.5f, TO_SUN, 0);
    draw(view).assertShows(101, 100, WHITE);
  }

  private static View shadowed(View view, float right) {
    Matrix4x3f camera = new Matrix4x3f(view.camera()).translate(right, 0, 0);
    return like(view, camera, view.lens(), View.Mode.LIT, true);
  }
}
