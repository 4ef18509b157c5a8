package dev.diorama.render.scene;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.MaterialExtensions;
import dev.diorama.render.api.RenderPrimitive;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.ShaderStruct;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.joml.Vector3fc;

/**
 * The material table: the parameters that a {@link PrimitiveEntry} does not hold. Equal entries
 * share a row, so all basic materials have the same one.
 */
final class MaterialTable implements GpuResource {
  /**
   * See pbr-material.glsl.
   *
   * @param transmissionBlur how much of the roughness blurs what is transmitted
   */
  record MaterialEntry(
      TextureEntry metallicRoughnessMap,
      TextureEntry normalMap,
      TextureEntry occlusionMap,
      TextureEntry emissiveMap,
      TextureEntry specularMap,
      TextureEntry specularColourMap,
      TextureEntry transmissionMap,
      TextureEntry sheenMap,
      TextureEntry sheenRoughnessMap,
      TextureEntry coatMap,
      TextureEntry coatRoughnessMap,
      TextureEntry coatNormalMap,
      float normalScale,
      float occlusionStrength,
      float specular,
      Vector3fc reflectance,
      boolean glossy,
      float transmission,
      float transmissionBlur,
      Vector3fc sheen,
      float sheenRoughness,
      float coat,
      float coatRoughness,
      float coatNormalScale)
      implements ShaderStruct {}

  private static final class Row {
    final MaterialEntry entry;
    int slot;
    int refCount;

    Row(MaterialEntry entry) {
      this.entry = entry;
    }
  }

  private final BindlessTextures textures;
  private final GpuTable table;
  private final SlotMap<Row> slots = new SlotMap<>();
  private final Map<MaterialEntry, Row> rows = new HashMap<>();

  MaterialTable(Gpu gpu, BindlessTextures textures) {
    this.textures = textures;
    table = new GpuTable(gpu, MaterialEntry.class);
  }

  /** Returns the row of a primitive's material, and adds a reference to it. */
  int retain(RenderPrimitive primitive) {
    Row row = rows.computeIfAbsent(entryOf(primitive), Row::new);
    if (row.refCount++ == 0) {
      row.slot = slots.add(row);
      table.set(row.slot, row.entry);
    }
    return row.slot;
  }

  void release(int slot) {
    Row row = slots.get(slot);
    if (--row.refCount == 0) {
      rows.remove(row.entry);
      slots.remove(slot);
      table.discard(slot);
    }
  }

  void flush() {
    table.flush();
  }

  long address() {
    return table.address();
  }

  @Override
  public void close() {
    table.close();
  }

  private MaterialEntry entryOf(RenderPrimitive primitive) {
    Function<Channel, TextureEntry> map = channel -> TextureEntry.of(primitive, channel, textures);
    Material material = primitive.material();
    MaterialExtensions extensions = material.layers();
    return new MaterialEntry(
        map.apply(Channel.METALLIC_ROUGHNESS),
        map.apply(Channel.NORMAL),
        map.apply(Channel.OCCLUSION),
        map.apply(Channel.EMISSIVE),
        map.apply(Channel.SPECULAR),
        map.apply(Channel.SPECULAR_COLOR),
        map.apply(Channel.TRANSMISSION),
        map.apply(Channel.SHEEN_COLOR),
        map.apply(Channel.SHEEN_ROUGHNESS),
        map.apply(Channel.CLEARCOAT),
        map.apply(Channel.CLEARCOAT_ROUGHNESS),
        map.apply(Channel.CLEARCOAT_NORMAL),
        material.normalScale(),
        material.occlusionStrength(),
        extensions.specular(),
        extensions.reflectance().rgb(),
        extensions.glossy(),
        extensions.transmission(),
        Math.min(2 * Math.abs(extensions.ior() - 1), 1),
        extensions.sheen().rgb(),
        extensions.sheenRoughness(),
        extensions.coat(),
        extensions.coatRoughness(),
        extensions.coatNormalScale());
  }
}
