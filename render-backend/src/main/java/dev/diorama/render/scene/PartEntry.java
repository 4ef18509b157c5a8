package dev.diorama.render.scene;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.mesh.Geometry.Topology;
import dev.diorama.render.Surface;
import dev.diorama.render.TextureHandle;
import dev.diorama.render.scene.GeometryStore.Stored;
import dev.diorama.render.vk.Struct;
import org.joml.Matrix3x2f;
import org.joml.Matrix3x2fc;
import org.joml.Vector4f;
import org.joml.Vector4fc;

/** A part's material, as shaders read it. */
record PartEntry(
    Vector4fc colour,
    Matrix3x2fc uvTransform,
    int textureSlot,
    int samplerSlot,
    int uvSet,
    float alphaCutoff,
    boolean unlit,
    boolean doubleSided,
    int batch)
    implements Struct {
  private static final int NO_TEXTURE = -1;

  static PartEntry of(Surface part, Stored geometry, int batch, TextureTable textures) {
    Material material = part.material();
    Rgba colour = material.baseColor();
    TextureRef map = material.map(Material.Channel.BASE_COLOR);
    TextureHandle texture = part.textures().get(Material.Channel.BASE_COLOR);
    boolean faces = geometry.topology() == Topology.TRIANGLES;
    return new PartEntry(
        new Vector4f(colour.red(), colour.green(), colour.blue(), colour.alpha()),
        map == null ? new Matrix3x2f() : map.transform().matrix(),
        map == null || texture == null ? NO_TEXTURE : textures.slotOf(texture),
        map == null ? 0 : textures.slotOf(map.sampler()),
        map == null ? 0 : map.uvSet(),
        material.alphaCutoff(),
        // glTF leaves points and lines without normals unlit.
        material.unlit() || !(faces || geometry.hasNormals()),
        material.doubleSided() || !faces,
        batch);
  }
}
