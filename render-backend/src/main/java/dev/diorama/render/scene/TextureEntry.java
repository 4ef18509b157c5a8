package dev.diorama.render.scene;

import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.render.api.RenderPrimitive;
import dev.diorama.render.api.TextureHandle;
import dev.diorama.render.vk.ShaderStruct;
import org.joml.Matrix3x2f;
import org.joml.Matrix3x2fc;

/** One of a material's maps, as shaders read it. */
record TextureEntry(Matrix3x2fc uvTransform, int textureSlot, int samplerSlot, int uvSet)
    implements ShaderStruct {
  static final TextureEntry NONE = new TextureEntry(new Matrix3x2f(), -1, 0, 0);

  static TextureEntry of(RenderPrimitive primitive, Channel channel, BindlessTextures textures) {
    TextureRef map = primitive.material().map(channel);
    TextureHandle texture = primitive.textures().get(channel);
    return map == null || texture == null
        ? NONE
        : new TextureEntry(
            map.transform().matrix(),
            textures.slotOf(texture),
            textures.slotOf(map.sampler()),
            map.uvSet());
  }
}
