package dev.diorama.render;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.light.Panorama;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.Texture;
import dev.diorama.assets.model.Lens;
import dev.diorama.render.api.Lighting;
import dev.diorama.render.api.Mipmaps;
import dev.diorama.render.api.PrefilteredEnvironment;
import dev.diorama.render.api.RenderPrimitive;
import dev.diorama.render.api.TextureHandle;
import dev.diorama.render.api.View;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;
import org.joml.Vector3f;

/** A fixture whose light is known, and whose pictures are not tone mapped. */
abstract class LitRendererFixture extends RendererFixture {
  static final PrefilteredEnvironment WHITE_ROOM =
      PrefilteredEnvironment.of(Panorama.of(32, _ -> new Vector3f(1)));

  /** Lights the scene by a white environment this bright, a white sun and some punctual lights. */
  void light(float room, Vector3f toSun, float lux, Lighting.PunctualLight... lights) {
    scene.setLighting(
        new Lighting(
            WHITE_ROOM,
            0,
            room,
            toSun.normalize(new Vector3f()),
            new Vector3f(lux),
            List.of(lights),
            1,
            false));
  }

  /** From glTF, in which single quotes stand for double ones. */
  static Material gltf(String json) {
    return Material.of(
        JsonCursor.of("", JsonText.parse(Blob.of(json.replace('\'', '"')))),
        id -> Optional.of(new Texture(id, Sampler.DEFAULT)));
  }

  /** White, and with no highlight at all. */
  static Material diffuseWhite(String more) {
    return gltf(
        "{'pbrMetallicRoughness': {'metallicFactor': 0}, 'extensions': {'KHR_materials_specular': {'specularFactor': 0}}%s}"
            .formatted(more));
  }

  TextureHandle texture(int rgba, Material.Channel channel) {
    TextureHandle texture = renderer.newTexture();
    renderer.load(
        texture,
        Mipmaps.of(new Pixels(1, 1, ByteBuffer.allocate(4).putInt(rgba).array()), channel.usage()));
    return texture;
  }

  void place(int node, Material material, Matrix4x3f where) {
    scene.place(node, mesh(new RenderPrimitive(square, material, Map.of())), where);
  }

  static View lit(int width, int height) {
    return flat(width, height, 1, true, new View.Background.Colour(BLACK));
  }

  static View like(View view, Matrix4x3fc camera, Lens lens, View.Mode mode, boolean shadows) {
    return new View(
        camera,
        new Vector3f(),
        lens,
        view.width(),
        view.height(),
        view.samples(),
        mode,
        shadows,
        view.background(),
        0,
        0,
        view.encoding());
  }

  /** A grey of this linear brightness, as 0xRRGGBB. */
  static int grey(double linear) {
    return 0x010101 * Math.round(255 * Rgba.toSrgb(Math.min(linear, 1)));
  }
}
