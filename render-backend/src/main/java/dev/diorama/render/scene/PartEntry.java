package dev.diorama.render.scene;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.mesh.Geometry.Topology;
import dev.diorama.render.Surface;
import dev.diorama.render.scene.GeometryStore.Stored;
import dev.diorama.render.vk.Struct;
import org.joml.Vector3fc;
import org.joml.Vector4f;
import org.joml.Vector4fc;

/** A part, and all of its material that a plain one has, as shaders read it. */
record PartEntry(
    Vector4fc colour,
    MapEntry colourMap,
    float metallic,
    float roughness,
    Vector3fc emissive,
    float alphaCutoff,
    boolean unlit,
    boolean doubleSided,
    int details,
    int batch)
    implements Struct {
  static PartEntry of(
      Surface part, Stored geometry, int details, int batch, TextureTable textures) {
    Material material = part.material();
    Rgba colour = material.baseColor();
    boolean faces = geometry.topology() == Topology.TRIANGLES;
    return new PartEntry(
        new Vector4f(colour.rgb(), colour.alpha()),
        MapEntry.of(part, Channel.BASE_COLOR, textures),
        material.metallic(),
        material.roughness(),
        material.emissive().rgb().mul(material.emissiveStrength()),
        material.alphaCutoff(),
        // glTF leaves points and lines without normals unlit.
        material.unlit() || !(faces || geometry.hasNormals()),
        material.doubleSided() || !faces,
        details,
        batch);
  }
}
