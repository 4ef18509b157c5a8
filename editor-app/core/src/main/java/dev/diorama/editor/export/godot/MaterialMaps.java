package dev.diorama.editor.export.godot;

import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.PixelOperation;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.material.UvTransform;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.Geometry;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One material's maps, brought into one {@link UvLayout}. */
final class MaterialMaps {
  private final TextureBaker baker;
  private final Map<Material.Channel, MapLayer> layers = new EnumMap<>(Material.Channel.class);
  private final Material.Channel mainChannel;
  private final TextureRef main;
  private final UvLayout layout;
  private final boolean moves;

  /**
   * @param maps at least one. The first is the main map, which the others are fitted to
   * @param meshes those that have the material. It is called only if their UVs matter
   * @param moves whether their transform is animated
   * @param losses is told of maps that do not arrive whole
   */
  MaterialMaps(
      SortedMap<Material.Channel, TextureRef> maps,
      Function<Material.Channel, PixelOperation> factors,
      Supplier<List<Geometry>> meshes,
      boolean moves,
      TextureBaker baker,
      Consumer<String> losses) {
    this.baker = baker;
    this.moves = moves;
    mainChannel = maps.firstKey();
    main = maps.firstEntry().getValue();
    MapLayer mainLayer = MapLayer.of(mainChannel, main, PixelOperation.NONE);
    maps.forEach((channel, map) -> {
      MapLayer layer = MapLayer.of(channel, map, factors.apply(channel));
      (uvSet(map) == uvSet(main)
              ? Optional.of(layer)
              : UvTransfer.bake(layer, mainLayer, uvSet(main), meshes.get(), baker))
          .ifPresent(same -> layers.put(channel, same));
    });
    Supplier<Bounds> covered =
        () -> UvTransfer.covered(meshes.get(), uvSet(main), mainLayer.transform());
    UvLayout all = UvLayout.of(List.copyOf(layers.values()), covered, moves, baker);
    if (all.holds(mainLayer, baker)) {
      layout = all;
    } else {
      // The main map's detail is worth more than the maps that do not repeat with it.
      layers
          .values()
          .removeIf(layer ->
              !layer.transform().equals(mainLayer.transform())
                  || !layer.sampler().equals(mainLayer.sampler()));
      layout = UvLayout.of(List.copyOf(layers.values()), covered, moves, baker);
    }
    layers.values().removeIf(layer -> !layout.place(layer).transform().isFinite());
    if (layers.size() < maps.size()) {
      losses.accept(
          "Godot lays all of a material's maps alike, and one that cannot be baked to fit is left out");
    }
    if (!layers.values().stream().allMatch(layer -> layout.holds(layer, baker))) {
      losses.accept(
          "Godot lays all of a material's maps alike, and one loses detail in being baked to fit");
    }
  }

  /** The renderer has two UV sets, and takes any other for the first. */
  static int uvSet(TextureRef map) {
    return map.uvSet() == 1 ? 1 : 0;
  }

  int uvSet() {
    return uvSet(main);
  }

  Material.Channel mainChannel() {
    return mainChannel;
  }

  UvLayout layout() {
    return layout;
  }

  /** What the meshes' UVs must be transformed by, since a Godot material cannot rotate them. */
  UvTransform meshTransform() {
    UvTransform own = main.transform();
    return own.rotation() == 0
        ? UvTransform.IDENTITY
        : new UvTransform(0, 0, own.rotation(), own.scaleU(), own.scaleV());
  }

  /** A glTF texture reference to a map; an empty one if it is not there. */
  JsonObject reference(Material.Channel channel) {
    MapLayer layer = layers.get(channel);
    return layer != null
            && layer.operation().equals(PixelOperation.NONE)
            && layout.keepsImage(layer, baker)
        ? reference(layer.image())
        : bake(channel, List.of(channel), null);
  }

  /** The same for a converted map, which is there if any of its inputs is. */
  JsonObject reference(SurfaceConversion conversion) {
    return bake(conversion.output(), SurfaceConversion.INPUTS, conversion);
  }

  private JsonObject bake(
      Material.Channel output,
      List<Material.Channel> channels,
      @Nullable SurfaceConversion conversion) {
    List<Optional<MapLayer>> inputs =
        channels.stream()
            .map(channel -> Optional.ofNullable(layers.get(channel)).map(layout::place))
            .toList();
    return channels.stream()
        .filter(layers::containsKey)
        .map(layers::get)
        .map(layer -> layout.size(layer, baker))
        .reduce((a, b) ->
            new Images.Size(Math.max(a.width(), b.width()), Math.max(a.height(), b.height())))
        .map(size ->
            new TextureBaker.Bake(
                output.name().toLowerCase(Locale.ROOT),
                inputs,
                conversion,
                size,
                output.usage() == Material.TexelUsage.COLOUR))
        .map(bake -> reference(baker.request(bake)))
        .orElse(JsonObject.EMPTY);
  }

  /**
   * Godot takes the sampler and the transform from the base colour map, so it may need a white one.
   */
  JsonObject whiteIfNeeded() {
    return moves || !transform().isEmpty() || !layout.sampler().equals(Sampler.DEFAULT)
        ? reference(baker.white())
        : JsonObject.EMPTY;
  }

  private JsonObject reference(int image) {
    JsonObject info = JsonObject.EMPTY.with("index", baker.texture(image, layout.sampler()));
    JsonObject transform = transform();
    return transform.isEmpty() && !moves
        ? info
        : GodotExtensions.with(info, UvTransform.EXTENSION, transform);
  }

  private JsonObject transform() {
    UvTransform own = main.transform();
    boolean rotated = own.rotation() != 0;
    float[] offset = {layout.u().normalize(own.offsetU()), layout.v().normalize(own.offsetV())};
    float[] scale = {
      (rotated ? 1 : own.scaleU()) / layout.u().length(),
      (rotated ? 1 : own.scaleV()) / layout.v().length()
    };
    return JsonObject.EMPTY
        .with("offset", offset[0] == 0 && offset[1] == 0 ? null : Json.array(offset))
        .with("scale", scale[0] == 1 && scale[1] == 1 ? null : Json.array(scale));
  }
}
