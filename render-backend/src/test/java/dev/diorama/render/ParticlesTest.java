package dev.diorama.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.animation.Emitter;
import dev.diorama.assets.animation.Emitter.SpawnShape;
import dev.diorama.assets.material.Rgba;
import dev.diorama.render.api.EmitterInstance;
import dev.diorama.render.api.TextureHandle;
import dev.diorama.render.api.View;
import java.nio.ByteBuffer;
import java.util.List;
import org.joml.Matrix4x3f;
import org.junit.jupiter.api.Test;

class ParticlesTest extends RendererFixture {
  private static final View VIEW = flat(64, 64);

  private static Emitter emitter(
      int seed, SpawnShape shape, float speed, float pull, float gravity) {
    return new Emitter(
        500, seed, shape, 8, speed, 180, pull, gravity, 2, 3, Rgba.WHITE, Rgba.WHITE, -1);
  }

  private Picture show(Emitter emitter, Matrix4x3f place, double time) {
    scene.setEmitters(List.of(new EmitterInstance(emitter, place, null)), time);
    return draw(VIEW);
  }

  private ByteBuffer swarm(int seed, double time) {
    return show(emitter(seed, SpawnShape.SPHERE, 20, 2, 3), at(32, 32, 0), time).bytes();
  }

  @Test
  void aTimeGivesOnePictureHoweverItIsReached() {
    ByteBuffer atOnce = swarm(3, 2.5);
    for (int step = 0; step < 150; step += 7) {
      assertThat(swarm(3, step / 60.0)).isNotEqualTo(atOnce);
    }
    assertThat(swarm(3, 2.5)).isEqualTo(atOnce);
    assertThat(swarm(3, 3e7)).isNotEqualTo(atOnce).isNotEqualTo(swarm(3, 1e30));
    assertThat(swarm(3, 2.5)).isEqualTo(atOnce);
    assertThat(swarm(4, 2.5)).isNotEqualTo(atOnce);
  }

  @Test
  void particlesFallToTheWorldsGroundHoweverTheEmitterIsTurned() {
    // In their two seconds they fall 20.
    Picture picture = show(emitter(0, SpawnShape.POINT, 0, 0, 10), at(32, 40, 0).rotateZ(2), 0);
    assertThat(picture.rgb(32, 38)).isNotEqualTo(BLACK);
    assertThat(picture.rgb(32, 23)).isNotEqualTo(BLACK);
    picture.assertShows(32, 16, BLACK);
    picture.assertShows(32, 44, BLACK);
    picture.assertShows(40, 40, BLACK);
  }

  @Test
  void surfacesHideParticlesWhichShowTheirTexture() {
    TextureHandle green = renderer.newTexture();
    renderer.load(green, plain(2, GREEN));
    scene.place(0, mesh(painted(square, RED)), at(32, 0, 20).scale(64));
    scene.setEmitters(
        List.of(new EmitterInstance(emitter(0, SpawnShape.BOX, 0, 0, 0), at(32, 32, 0), green)), 1);
    Picture picture = draw(VIEW);
    picture.assertShows(30, 32, GREEN);
    picture.assertShows(34, 32, RED);
  }

  @Test
  void anEmitterThatGoesTakesItsMemoryAlong() {
    swarm(1, 0);
    swarm(1, 0);
    long with = renderer.bytesInUse();
    scene.setEmitters(List.of(), 0);
    draw(VIEW);
    draw(VIEW);
    assertThat(renderer.bytesInUse()).isLessThanOrEqualTo(with - 500 * 40);
  }
}
