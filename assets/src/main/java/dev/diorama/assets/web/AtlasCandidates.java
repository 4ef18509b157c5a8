package dev.diorama.assets.web;

import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.image.Images.Size;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.Texture;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.SpatialPartition;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.WorldTransformWalk;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.joml.Vector2f;
import org.joml.Vector3d;

/**
 * Finds the images that can go into atlases: the base colours, shown once and not tiled, of many
 * materials that are otherwise alike.
 */
final class AtlasCandidates {
  /** With fewer pictures than this, an atlas saves nothing that matters. */
  private static final int MIN_PICTURES = 8;

  /** How far UVs may pass a picture's edge, as those of an exact fit do by rounding. */
  private static final float UV_TOLERANCE = 1e-3f;

  /** An image, and the materials of one group that show it. */
  record AtlasImage(int image, Size size, List<Integer> materials) {}

  /**
   * Pictures that can share atlases, sorted by their place in the scene. They are of one format, so
   * that one PNG logo does not turn an atlas of photographs into a PNG.
   */
  record AtlasGroup(Sampler sampler, ImageUse use, ImageFormat format, List<AtlasImage> pictures) {}

  private record GroupKey(JsonObject material, Sampler sampler, ImageUse use) {}

  private final Model model;

  /** By material, the base colour maps that are still candidates. */
  private final Map<Integer, TextureRef> maps = new LinkedHashMap<>();

  private final Map<Integer, Bounds> uvBoxes = new HashMap<>();
  private final Map<Integer, Vector3d> places = new HashMap<>();

  private AtlasCandidates(Model model) {
    this.model = model;
  }

  static List<AtlasGroup> groups(Model model) {
    AtlasCandidates pictures = new AtlasCandidates(model);
    pictures.findMaps();
    if (pictures.maps.size() < MIN_PICTURES) {
      return List.of();
    }
    model.table(Kind.MESH).ids().forEach(pictures::dropTiled);
    pictures.dropImagesNeededWhole();
    pictures.findPlaces();
    return pictures.groupAlike();
  }

  private void findMaps() {
    for (int id : model.table(Kind.MATERIAL).ids().toArray()) {
      Material material = model.material(id);
      TextureRef map = material.map(Channel.BASE_COLOR);
      if (map != null && map.transform().rotation() == 0 && !material.layers().glossy()) {
        maps.put(id, map);
      }
    }
    for (int id : model.table(Kind.ANIMATION).ids().toArray()) {
      References.to(Kind.MATERIAL, Kind.ANIMATION, model.table(Kind.ANIMATION).get(id).json())
          .forEach(maps::remove);
    }
  }

  private void dropTiled(int mesh) {
    for (JsonCursor primitive : model.primitives(mesh)) {
      TextureInfos.materials(primitive)
          .forEach(id -> maps.computeIfPresent(id, (_, map) -> fits(primitive, map) ? map : null));
    }
  }

  private boolean fits(JsonCursor primitive, TextureRef map) {
    String name = "TEXCOORD_" + map.uvSet();
    JsonCursor uvs = primitive.get("attributes").get(name);
    if (!uvs.exists()
        || primitive.get("targets").elements().stream().anyMatch(t -> t.get(name).exists())) {
      return false;
    }
    Bounds box = uvBoxes.computeIfAbsent(uvs.natural(), this::uvBox);
    return isInside(map, box.minX(), box.minY()) && isInside(map, box.maxX(), box.maxY());
  }

  private Bounds uvBox(int accessor) {
    float[] uvs = model.accessor(accessor).floats();
    float[] points = new float[uvs.length / 2 * 3];
    for (int i = 0; i < uvs.length / 2; i++) {
      System.arraycopy(uvs, 2 * i, points, 3 * i, 2);
    }
    return Bounds.of(points);
  }

  private static boolean isInside(TextureRef map, double u, double v) {
    Vector2f point = map.transform().matrix().transformPosition(new Vector2f((float) u, (float) v));
    return Math.abs(point.x - 0.5f) <= 0.5f + UV_TOLERANCE
        && Math.abs(point.y - 0.5f) <= 0.5f + UV_TOLERANCE;
  }

  /** An image that has to stay for some other use would only be there twice. */
  private void dropImagesNeededWhole() {
    BitSet needed = new BitSet();
    for (int id : model.table(Kind.MATERIAL).ids().toArray()) {
      for (JsonCursor map : TextureInfos.of(model.field(Kind.MATERIAL, id))) {
        if (!maps.containsKey(id) || !TextureInfos.name(map).equals("baseColorTexture")) {
          model.texture(map.get("index").natural()).map(Texture::image).ifPresent(needed::set);
        }
      }
    }
    maps.values().removeIf(map -> needed.get(map.image()));
  }

  private void findPlaces() {
    BitSet seen = new BitSet();
    WorldTransformWalk.walk(
        model.nodes(),
        model.roots(),
        (node, world) -> {
          int mesh = model.nodes().mesh(node);
          if (mesh >= 0 && !seen.get(mesh)) {
            seen.set(mesh);
            Vector3d place = world.getTranslation(new Vector3d());
            References.to(Kind.MATERIAL, Kind.MESH, model.table(Kind.MESH).get(mesh).json())
                .forEach(material -> places.putIfAbsent(material, place));
          }
        });
  }

  private List<AtlasGroup> groupAlike() {
    Map<GroupKey, Map<Integer, List<Integer>>> alike = new LinkedHashMap<>();
    maps.forEach((id, map) -> {
      JsonCursor material = model.field(Kind.MATERIAL, id);
      Texture texture = new Texture(map.image(), map.sampler());
      GroupKey key =
          new GroupKey(
              withoutPicture(material),
              map.sampler(),
              ImageUse.of(material, Channel.BASE_COLOR.in(material), texture));
      alike
          .computeIfAbsent(key, _ -> new LinkedHashMap<>())
          .computeIfAbsent(map.image(), _ -> new ArrayList<>())
          .add(id);
    });
    List<AtlasGroup> groups = new ArrayList<>();
    alike.forEach((key, images) -> {
      Map<ImageFormat, List<AtlasImage>> byFormat = new EnumMap<>(ImageFormat.class);
      images.forEach((image, materials) ->
          model
              .image(image)
              .size()
              .ifPresent(size ->
                  byFormat
                      .computeIfAbsent(formatOf(image), _ -> new ArrayList<>())
                      .add(new AtlasImage(image, size, materials))));
      byFormat.values().removeIf(pictures -> pictures.size() < MIN_PICTURES);
      byFormat.forEach((format, pictures) ->
          groups.add(new AtlasGroup(key.sampler(), key.use(), format, byPlace(pictures))));
    });
    return groups;
  }

  private ImageFormat formatOf(int image) {
    return TextureEncoder.defaultFormat(Objects.requireNonNull(model.image(image).bytes()));
  }

  /**
   * The material without its base colour map, and without what usually differs along with that: the
   * name, the tint and the UV transforms.
   */
  private static JsonObject withoutPicture(JsonCursor material) {
    JsonObject plain = TextureInfos.rewrite(material, map -> map.object().without("extensions"));
    return plain
        .without("name")
        .update(Material.PBR, pbr -> pbr.without("baseColorTexture", "baseColorFactor"));
  }

  private List<AtlasImage> byPlace(List<AtlasImage> pictures) {
    int[] order =
        SpatialPartition.cut(
                pictures.size(),
                i -> places.getOrDefault(pictures.get(i).materials().getFirst(), new Vector3d()),
                1)
            .getFirst();
    return IntStream.of(order).mapToObj(pictures::get).toList();
  }
}
