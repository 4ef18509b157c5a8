package dev.diorama.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Blob;
import dev.diorama.assets.TestData;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.AlphaMode;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.Sampler.Filter;
import dev.diorama.assets.material.Sampler.Wrap;
import dev.diorama.render.api.MeshHandle;
import dev.diorama.render.api.Mipmaps;
import dev.diorama.render.api.TextureHandle;
import dev.diorama.render.api.View;
import dev.diorama.render.api.View.Background;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BindlessTexturesTest extends RendererFixture {
  private static final int LOADING = 0xb4b4b4;

  @Test
  void aSlotIsGreyThenItsImageOrTheCheckerboard() {
    TextureHandle texture = renderer.newTexture();
    scene.place(0, textured(texture), at(0, 0, 0).scale(64));
    draw(flat(64, 64)).assertShows(4, 60, LOADING);
    renderer.load(texture, plain(4, GREEN));
    draw(flat(64, 64)).assertShows(4, 60, GREEN);
    renderer.markBroken(texture);
    Picture broken = draw(flat(64, 64));
    broken.assertShows(4, 60, 0xff00ff);
    broken.assertShows(12, 60, 0x200020);
  }

  @Test
  void aFreedHandleDoesNotReachItsSlotsNextTexture() {
    TextureHandle first = renderer.newTexture();
    renderer.free(first);
    assertThat(renderer.newTexture().slot()).isEqualTo(first.slot());
    assertThatThrownBy(() -> renderer.load(first, plain(1, RED)))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void distantTexturesAverageInLinearLight() {
    ByteBuffer stripes = ByteBuffer.allocate(4 * 64 * 64);
    for (int i = 0; i < 64 * 64; i++) {
      stripes.putInt(i % 4 == 0 ? -1 : 255);
    }
    TextureHandle texture = renderer.newTexture();
    renderer.load(
        texture, Mipmaps.of(new Pixels(64, 64, stripes.array()), Material.TexelUsage.COLOUR));
    scene.place(0, textured(texture), at(0, 0, 0).scale(2));
    draw(flat(2, 2)).assertShows(0, 0, 0x898989);
  }

  @Test
  void everyValidPngSuiteImageDrawsToItsExpectedPixels() throws IOException {
    Path suite = TestData.path("pngsuite");
    List<Path> files;
    try (Stream<Path> all = Files.list(suite)) {
      files = all.filter(file -> file.getFileName().toString().matches("[^x].*\\.png")).toList();
    }
    assertThat(files).hasSizeGreaterThan(150);
    TextureHandle texture = renderer.newTexture();
    var sharp =
        new Sampler(Filter.NEAREST, Filter.NEAREST, Sampler.Mipmaps.NONE, Wrap.CLAMP, Wrap.CLAMP);
    MeshHandle mesh = textured(texture, AlphaMode.BLEND, sharp);
    for (Path file : files) {
      Pixels image = Images.decode(Blob.read(file));
      renderer.load(texture, Mipmaps.of(image, Material.TexelUsage.COLOUR));
      scene.place(0, mesh, at(0, 0, 0).scale(image.width(), image.height(), 1));
      Picture picture =
          draw(flat(image.width(), image.height(), 1, false, new Background.Transparent()));
      String name = file.getFileName().toString().replace(".png", ".rgba");
      ByteBuffer expected =
          ByteBuffer.wrap(Files.readAllBytes(suite.resolve("rgba").resolve(name)));
      assertThat(picture.bytes().capacity()).as(name).isEqualTo(expected.capacity());
      int worst = 0;
      for (int at = 0; at < expected.capacity(); at += 4) {
        // What is wholly transparent has no colour in a picture.
        int rgba = expected.get(at + 3) == 0 ? 0 : expected.getInt(at);
        worst = Math.max(worst, Picture.distance(picture.bytes().getInt(at), rgba));
      }
      assertThat(worst).as(name).isLessThanOrEqualTo(1);
    }
  }

  @Test
  void twentyThousandTexturesEachDrawOnTheirOwnInstanceAsTheTableGrows() {
    int width = 200;
    int count = 20_000;
    for (int node = 0; node < count; node++) {
      TextureHandle texture = renderer.newTexture();
      renderer.load(texture, plain(1, node * 811));
      int row = node / width;
      scene.place(node, textured(texture), at(node % width, row, 0));
      if (Integer.bitCount(node) == 1) {
        scene.draw(flat(1, 1)).close();
      }
    }
    Picture picture = draw(flat(width, count / width));
    for (int node = 0; node < count; node++) {
      picture.assertShows(node % width, node / width, node * 811);
    }
  }

  @Test
  void tenThousandChangesUnderRunningFramesShowInOrderAndLeaveMemoryFlat() {
    int nodes = 32;
    View view = flat(nodes, 1);
    Random random = new Random(3);
    TextureHandle[] textures = new TextureHandle[nodes];
    MeshHandle[] meshes = new MeshHandle[nodes];
    int[] colours = new int[nodes];
    long early = 0;
    for (int round = 0; round < 500; round++) {
      int[] expected = colours.clone();
      Frame running = scene.draw(view);
      for (int change = 0; change < 20; change++) {
        int node = random.nextInt(nodes);
        if (textures[node] != null && random.nextBoolean()) {
          scene.clear(node);
          scene.free(meshes[node]);
          renderer.free(textures[node]);
          textures[node] = null;
          colours[node] = BLACK;
          continue;
        }
        if (textures[node] == null) {
          textures[node] = renderer.newTexture();
          meshes[node] = textured(textures[node]);
          scene.place(node, meshes[node], at(node, 0, 0));
        }
        colours[node] = random.nextInt(1 << 24);
        renderer.load(textures[node], plain(16, colours[node]));
      }
      Picture picture = Picture.of(running, view);
      for (int node = 0; node < nodes; node++) {
        picture.assertShows(node, 0, expected[node]);
      }
      if (round < 100) {
        early = Math.max(early, renderer.bytesInUse());
      }
    }
    assertThat(renderer.bytesInUse()).isLessThan(early * 5 / 4);
  }
}
