package dev.diorama.render;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Refusal;
import org.junit.jupiter.api.Test;

/** On a device that is made out to be small. */
class LimitsTest extends Studio {
  private static final int TEXTURES = 40;

  LimitsTest() {
    super(new Renderer(TEXTURES, 96 << 20));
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
  void exhaustedMemoryRefusesATextureAndFramesGoOn() {
    Mipmaps large = plain(1024, BLUE);
    assertThatThrownBy(
            () -> {
              for (int node = 0; node < TEXTURES; node++) {
                TextureHandle texture = renderer.newTexture();
                scene.place(node, textured(texture), at(node, 0, 0));
                renderer.load(texture, large);
              }
            })
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("out of memory");
    draw(flat(1, 1)).assertShows(0, 0, BLUE);
  }
}
