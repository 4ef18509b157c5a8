package dev.diorama.render.scene;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.mesh.Geometry.Topology;
import dev.diorama.render.api.RenderPrimitive;
import dev.diorama.render.scene.GeometryStore.Allocation;
import dev.diorama.render.vk.ShaderStruct;
import org.joml.Vector3fc;
import org.joml.Vector4f;
import org.joml.Vector4fc;

/** A primitive and its basic material parameters, as shaders read them. */
record PrimitiveEntry(
    Vector4fc colour,
    TextureEntry colourMap,
    float metallic,
    float roughness,
    Vector3fc emissive,
    float alphaCutoff,
    boolean unlit,
    boolean doubleSided,
    int materialRow,
    int batch)
    implements ShaderStruct {
  static PrimitiveEntry of(
      RenderPrimitive primitive,
      Allocation geometry,
      int materialRow,
      int batch,
      BindlessTextures textures) {
    Material material = primitive.material();
    Rgba colour = material.baseColor();
    boolean faces = geometry.topology() == Topology.TRIANGLES;
    return new PrimitiveEntry(
        new Vector4f(colour.rgb(), colour.alpha()),
        TextureEntry.of(primitive, Channel.BASE_COLOR, textures),
        material.metallic(),
        material.roughness(),
        material.emissive().rgb().mul(material.emissiveStrength()),
        material.alphaMode() == Material.AlphaMode.MASK ? material.alphaCutoff() : 0,
        // glTF leaves points and lines without normals unlit.
        material.unlit() || !(faces || geometry.hasNormals()),
        material.doubleSided() || !faces,
        materialRow,
        batch);
  }
}
