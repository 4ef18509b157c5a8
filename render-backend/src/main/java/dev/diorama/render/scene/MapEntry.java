package dev.diorama.render.scene;

import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.render.Surface;
import dev.diorama.render.TextureHandle;
import dev.diorama.render.vk.Struct;
import org.joml.Matrix3x2f;
import org.joml.Matrix3x2fc;

/** One of a material's maps, as shaders read it. */
record MapEntry(Matrix3x2fc uvTransform, int textureSlot, int samplerSlot, int uvSet)
    implements Struct {
  static final MapEntry NONE = new MapEntry(new Matrix3x2f(), -1, 0, 0);

  static MapEntry of(Surface part, Channel channel, TextureTable textures) {
    TextureRef map = part.material().map(channel);
    TextureHandle texture = part.textures().get(channel);
    return map == null || texture == null
        ? NONE
        : new MapEntry(
            map.transform().matrix(),
            textures.slotOf(texture),
            textures.slotOf(map.sampler()),
            map.uvSet());
  }
}
