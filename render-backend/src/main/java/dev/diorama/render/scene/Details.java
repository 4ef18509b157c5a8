package dev.diorama.render.scene;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.MaterialExtensions;
import dev.diorama.render.Surface;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.Resource;
import dev.diorama.render.vk.Struct;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.joml.Vector3fc;

/**
 * What materials have beyond a plain one. Equal details share a row, so all plain parts have one.
 */
final class Details implements Resource {
  /**
   * See substance.glsl.
   *
   * @param refraction how much of its roughness blurs what is seen through glass
   */
  record DetailEntry(
      MapEntry metallicRoughnessMap,
      MapEntry normalMap,
      MapEntry occlusionMap,
      MapEntry emissiveMap,
      MapEntry specularMap,
      MapEntry specularColourMap,
      MapEntry transmissionMap,
      MapEntry sheenMap,
      MapEntry sheenRoughnessMap,
      MapEntry coatMap,
      MapEntry coatRoughnessMap,
      MapEntry coatNormalMap,
      float normalScale,
      float occlusionStrength,
      float specular,
      Vector3fc reflectance,
      boolean glossy,
      float transmission,
      float refraction,
      Vector3fc sheen,
      float sheenRoughness,
      float coat,
      float coatRoughness,
      float coatNormalScale)
      implements Struct {}

  private static final class Row {
    final DetailEntry entry;
    int slot;
    int users;

    Row(DetailEntry entry) {
      this.entry = entry;
    }
  }

  private final TextureTable textures;
  private final Table table;
  private final Slots<Row> slots = new Slots<>();
  private final Map<DetailEntry, Row> rows = new HashMap<>();

  Details(Gpu gpu, TextureTable textures) {
    this.textures = textures;
    table = new Table(gpu, DetailEntry.class);
  }

  /** The row of a part's details, which has one more user from now on. */
  int retain(Surface part) {
    Row row = rows.computeIfAbsent(entryOf(part), Row::new);
    if (row.users++ == 0) {
      row.slot = slots.add(row);
      table.set(row.slot, row.entry);
    }
    return row.slot;
  }

  void release(int slot) {
    Row row = slots.get(slot);
    if (--row.users == 0) {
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

  private DetailEntry entryOf(Surface part) {
    Function<Channel, MapEntry> map = channel -> MapEntry.of(part, channel, textures);
    Material material = part.material();
    MaterialExtensions layers = material.layers();
    return new DetailEntry(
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
        layers.specular(),
        layers.reflectance().rgb(),
        layers.glossy(),
        layers.transmission(),
        Math.min(2 * Math.abs(layers.ior() - 1), 1),
        layers.sheen().rgb(),
        layers.sheenRoughness(),
        layers.coat(),
        layers.coatRoughness(),
        layers.coatNormalScale());
  }
}
