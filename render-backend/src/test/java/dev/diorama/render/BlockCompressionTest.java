package dev.diorama.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.BlockFormat;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.render.RendererFixture.Picture;
import dev.diorama.render.api.Mipmaps;
import dev.diorama.render.api.RenderPrimitive;
import dev.diorama.render.api.TextureHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class BlockCompressionTest extends LitRendererFixture {
  private static final int SIDE = 64;

  @Test
  void blocksStayCompressedAndAreColourOrDataByTheirChannel() {
    // Both ends are 16, 32, 16 in 5:6:5, which is a grey of about 0x83.
    Blob file = dds("DXT1", "1084108400000000");
    int grey = Images.decode(file).rgba()[0] & 255;
    for (boolean supportsBc : List.of(renderer.supportsBc(), false)) {
      Mipmaps colour = Mipmaps.of(file, Material.TexelUsage.COLOUR, supportsBc);
      assertThat(colour.bytes())
          .isEqualTo(supportsBc ? SIDE * SIDE / 2 : 21_844)
          .isEqualTo(Mipmaps.bytes(file, supportsBc).getMax());
      assertThat(shown(file, Channel.EMISSIVE, supportsBc) >> 16).isCloseTo(grey, within(1));
      assertThat(shown(file, Channel.OCCLUSION, supportsBc) & 255)
          .isCloseTo(grey(grey / 255.0) & 255, within(1));
    }
  }

  @Test
  void blocksOfOneOrTwoChannelsLookAsTheyDoDecoded() {
    for (Blob file :
        List.of(
            dds("ATI1", "6060000000000000"),
            dds("ATI2", "c0c0000000000000" + "5050000000000000"))) {
      for (Channel channel : List.of(Channel.EMISSIVE, Channel.OCCLUSION, Channel.NORMAL)) {
        // Grey is no normal map.
        if (channel != Channel.NORMAL
            || Images.blocks(file).orElseThrow().format() == BlockFormat.BC5) {
          assertThat(
                  Picture.distance(
                      shown(file, channel, renderer.supportsBc()), shown(file, channel, false)))
              .isLessThanOrEqualTo(1);
        }
      }
    }
  }

  private int shown(Blob file, Channel channel, boolean supportsBc) {
    TextureHandle texture = renderer.newTexture();
    renderer.load(texture, Mipmaps.of(file, channel.usage(), supportsBc));
    String member = channel.name().toLowerCase(Locale.ROOT);
    String glow = channel == Channel.EMISSIVE ? ", 'emissiveFactor': [1, 1, 1]" : "";
    Material material = diffuseWhite(", '%sTexture': {'index': 0}%s".formatted(member, glow));
    scene.place(
        0, mesh(new RenderPrimitive(square, material, Map.of(channel, texture))), at(0, 0, 0));
    light(
        channel == Channel.OCCLUSION ? 1 : 0,
        new Vector3f(1, 2, 3),
        channel == Channel.NORMAL ? 2 : 0);
    return draw(lit(1, 1)).rgb(0, 0);
  }

  private static Blob dds(String fourCc, String block) {
    byte[] blocks = HexFormat.of().parseHex(block.repeat(SIDE * SIDE / 16));
    ByteBuffer file = ByteBuffer.allocate(128 + blocks.length).order(ByteOrder.LITTLE_ENDIAN);
    file.put(Blob.of("DDS ").toArray()).putInt(124).putInt(0x1007).putInt(SIDE).putInt(SIDE);
    file.position(76).putInt(32).putInt(4).put(Blob.of(fourCc).toArray());
    return Blob.of(file.put(128, blocks).array());
  }
}
