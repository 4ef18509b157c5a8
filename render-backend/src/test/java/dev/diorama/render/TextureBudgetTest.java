package dev.diorama.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.model.Lens;
import dev.diorama.render.api.Mipmaps;
import dev.diorama.render.api.TextureHandle;
import dev.diorama.render.api.View;
import dev.diorama.render.vk.ValidationMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** On a device that is made out to be small. */
class TextureBudgetTest extends RendererFixture {
  private static final int TEXTURES = 40;
  private static final long MEMORY = 96 << 20;
  private static final int PICTURES = 32;
  private static final int SIDE = 1024;
  private static final int APART = 4 * SIDE;

  /** Its finest level alone is blue. */
  private static final Mipmaps BLUE_TOP_MIP = blueTopMip();

  TextureBudgetTest() {
    super(new Renderer(CACHE, TEXTURES, MEMORY, ValidationMode.ofProcess()));
  }

  @Test
  void aFullTableRefusesUntilASlotIsFreed() {
    TextureHandle last = null;
    for (int i = 0; i < TEXTURES; i++) {
      last = renderer.newTexture();
    }
    assertThatThrownBy(renderer::newTexture)
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("full");
    renderer.free(last);
    TextureHandle next = renderer.newTexture();
    renderer.load(next, plain(1, GREEN));
    scene.place(0, textured(next), at(0, 0, 0));
    draw(flat(1, 1)).assertShows(0, 0, GREEN);
  }

  @Test
  void whenTexturesOutgrowMemoryThoseInSightKeepTheirMipmapsAndOthersGetThemBack() {
    List<TextureHandle> textures = loadPictures();
    assertThat(renderer.isOverTextureBudget()).isTrue();
    assertThat(renderer.bytesInUse()).isLessThan(MEMORY);
    draw(before(0)).assertShows(0, 0, BLUE);

    draw(before(20)).assertShows(0, 0, RED);
    assertThat(renderer.rebalanceTextures()).containsExactly(textures.get(20));
    renderer.load(textures.get(20), BLUE_TOP_MIP);
    draw(before(20)).assertShows(0, 0, BLUE);
    assertThat(renderer.rebalanceTextures()).isEmpty();
  }

  @Test
  void inPerspectiveTheNearOnesAreSharpened() {
    List<TextureHandle> textures = loadPictures();
    // From the last picture back along all of them.
    View along =
        LitRendererFixture.like(
            before(0),
            at(PICTURES * APART - APART / 2f, 0, 0).rotateY((float) Math.PI / 2),
            new Lens.Perspective(1, 1, Float.POSITIVE_INFINITY),
            View.Mode.UNLIT,
            false);
    draw(along);
    assertThat(renderer.rebalanceTextures())
        .contains(textures.getLast())
        .doesNotContain(textures.get(15));
  }

  @Test
  void theMipmapsComeBackWhenOtherTexturesGo() {
    List<TextureHandle> textures = loadPictures();
    textures.subList(0, PICTURES - 4).forEach(renderer::unload);
    renderer.rebalanceTextures().forEach(texture -> renderer.load(texture, BLUE_TOP_MIP));
    assertThat(renderer.isOverTextureBudget()).isFalse();
    for (int picture = PICTURES - 4; picture < PICTURES; picture++) {
      draw(before(picture)).assertShows(0, 0, BLUE);
    }
  }

  @Test
  void texturesMakeWayForALargeFrame() {
    List<TextureHandle> textures;
    try (RenderScene still = renderer.newScene()) {
      Picture.of(still.draw(flat(1600, 1600)), flat(1600, 1600));
      textures = loadPictures();
      draw(before(0)).assertShows(0, 0, RED);
    }
    assertThat(renderer.rebalanceTextures()).contains(textures.getFirst());
  }

  /** Nearly twice as many as the device holds, loaded while the first is in sight. */
  private List<TextureHandle> loadPictures() {
    List<TextureHandle> textures = Stream.generate(renderer::newTexture).limit(PICTURES).toList();
    for (int node = 0; node < PICTURES; node++) {
      scene.place(node, textured(textures.get(node)), at(node * APART, 0, 0).scale(SIDE));
    }
    scene.setView(before(0));
    textures.forEach(texture -> renderer.load(texture, BLUE_TOP_MIP));
    return textures;
  }

  /** A corner of a picture, at a texel to a pixel. */
  private static View before(int picture) {
    View flat = flat(8, 8);
    return LitRendererFixture.like(
        flat, at(picture * APART + 4, 4, 100), flat.lens(), View.Mode.UNLIT, false);
  }

  private static Mipmaps blueTopMip() {
    Mipmaps red = plain(SIDE, RED);
    List<Blob> levels = new ArrayList<>(red.levels());
    levels.set(0, plain(SIDE, BLUE).levels().getFirst());
    return new Mipmaps(red.format(), SIDE, SIDE, levels);
  }
}
