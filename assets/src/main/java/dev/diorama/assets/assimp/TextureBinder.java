package dev.diorama.assets.assimp;

import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.assimp.SourceMaterial.Slot;
import dev.diorama.assets.gltf.GltfFile;
import dev.diorama.assets.image.ChannelPacking;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Uris;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes glTF materials of {@link SourceMaterial}s. In the programs that write these formats a map
 * takes the place of its factor, where glTF multiplies them.
 */
final class TextureBinder {
  /** A map with its image. */
  private record BoundMap(SourceMaterial.SourceMap map, TextureFiles.TextureFile image) {
    Blob bytes() {
      return Objects.requireNonNull(image.bytes());
    }

    Pixels pixels() {
      return Refusal.withContext(image.name(), () -> Images.decode(bytes()));
    }

    DerivedImages.Traits traits() {
      return Refusal.withContext(image.name(), () -> DerivedImages.traits(bytes()));
    }
  }

  private final ModelEditor model;
  private final TextureFiles files;
  private final Consumer<String> warn;
  private final Map<TextureFiles.TextureFile, Integer> images = new HashMap<>();
  private final Map<JsonObject, Integer> samplers = new HashMap<>();
  private final Map<JsonObject, Integer> textures = new HashMap<>();
  private final Map<Integer, Path> imageFiles = new HashMap<>();

  TextureBinder(ModelEditor model, TextureFiles files, Consumer<String> warn) {
    this.model = model;
    this.files = files;
    this.warn = warn;
  }

  /** See {@link GltfFile#imageFiles}. */
  Map<Integer, Path> imageFiles() {
    return Map.copyOf(imageFiles);
  }

  JsonObject bind(SourceMaterial source) {
    Map<Slot, BoundMap> maps = new EnumMap<>(Slot.class);
    for (Slot slot : Slot.values()) {
      boolean isColour = slot == Slot.COLOR || slot == Slot.EMISSION;
      source
          .map(slot)
          .ifPresent(map -> maps.put(slot, new BoundMap(map, files.get(map.file(), isColour))));
    }
    // A missing colour map is kept, so that it can be relinked. Any other gets only a warning.
    maps.entrySet()
        .removeIf(each -> each.getKey() != Slot.COLOR && each.getValue().image().bytes() == null);
    SourceMaterial material = source.withoutMaps();
    if (maps.containsKey(Slot.COLOR)) {
      material = material.withColour(Rgba.WHITE.withAlpha(material.colour().alpha()));
    }
    List<BiFunction<SourceMaterial, Map<Slot, BoundMap>, SourceMaterial>> steps =
        List.of(
            this::opacity,
            this::colour,
            this::emission,
            this::normal,
            this::surface,
            this::occlusion);
    for (BiFunction<SourceMaterial, Map<Slot, BoundMap>, SourceMaterial> step : steps) {
      try {
        material = step.apply(material, maps);
      } catch (Refusal e) {
        warn.accept(e.getMessage());
      }
    }
    return material.json();
  }

  /**
   * glTF takes opacity from the colour map's alpha, so this may put another colour map in {@code
   * maps}.
   */
  private SourceMaterial opacity(SourceMaterial material, Map<Slot, BoundMap> maps) {
    BoundMap opacity = maps.get(Slot.OPACITY);
    BoundMap colour = maps.get(Slot.COLOR);
    if (opacity == null || (colour != null && colour.image().bytes() == null)) {
      return material;
    }
    boolean isOwnAlpha = colour != null && colour.bytes().equals(opacity.bytes());
    BoundMap both =
        colour != null && isOwnAlpha
            ? colour
            : packed("opacity", colour, opacity, ChannelPacking::withOpacity);
    Material.AlphaMode mode = both.traits().alphaMode();
    maps.put(Slot.COLOR, both);
    return mode == Material.AlphaMode.OPAQUE
        ? material
        : material
            .withColour(material.colour().withAlpha(1))
            .with("alphaMode", Json.of(mode.name()));
  }

  private SourceMaterial colour(SourceMaterial material, Map<Slot, BoundMap> maps) {
    BoundMap map = maps.get(Slot.COLOR);
    return map == null ? material : with(material, Material.Channel.BASE_COLOR, map);
  }

  private SourceMaterial emission(SourceMaterial material, Map<Slot, BoundMap> maps) {
    BoundMap map = maps.get(Slot.EMISSION);
    return map == null
        ? material
        : with(
            material.with("emissiveFactor", Json.array(1, 1, 1)), Material.Channel.EMISSIVE, map);
  }

  private SourceMaterial normal(SourceMaterial material, Map<Slot, BoundMap> maps) {
    BoundMap map = maps.getOrDefault(Slot.NORMAL, maps.get(Slot.BUMP));
    if (map != null && !maps.containsKey(Slot.NORMAL) && map.traits().isGrey()) {
      throw new Refusal(
          "its bump map %s holds heights, and is left out: glTF has only normal maps."
              .formatted(map.image().name()));
    }
    return map == null ? material : with(material, Material.Channel.NORMAL, map);
  }

  private SourceMaterial surface(SourceMaterial material, Map<Slot, BoundMap> maps) {
    BoundMap rough = maps.getOrDefault(Slot.ROUGHNESS, maps.get(Slot.GLOSSINESS));
    BoundMap metal = maps.get(Slot.METAL);
    boolean isGloss = rough != null && !maps.containsKey(Slot.ROUGHNESS);
    if (rough == null && metal == null) {
      return material;
    }
    // No packing is needed if one image serves for both, or if a grey roughness map is the only
    // one: its green is the roughness already.
    boolean servesAsItIs =
        !isGloss
            && rough != null
            && (metal == null ? material.metallic() == 0 : metal.bytes().equals(rough.bytes()));
    BoundMap map =
        rough != null && servesAsItIs
            ? rough
            : packed(
                isGloss ? "metallic-gloss" : "metallic-roughness",
                rough,
                metal,
                (one, other) -> ChannelPacking.metallicRoughness(one, isGloss, other));
    SourceMaterial withRoughness = rough == null ? material : material.withRoughness(1);
    return with(
        metal == null ? withRoughness : withRoughness.withMetallic(1),
        Material.Channel.METALLIC_ROUGHNESS,
        map);
  }

  private SourceMaterial occlusion(SourceMaterial material, Map<Slot, BoundMap> maps) {
    BoundMap map = maps.get(Slot.OCCLUSION);
    return map == null ? material : with(material, Material.Channel.OCCLUSION, map);
  }

  /**
   * Packs two maps into one, with the first one's UV transform. One may be absent, and is then
   * white.
   */
  private BoundMap packed(
      String operation,
      @Nullable BoundMap first,
      @Nullable BoundMap second,
      BinaryOperator<Pixels> packing) {
    BoundMap lead = Objects.requireNonNull(first == null ? second : first);
    Function<@Nullable BoundMap, Pixels> pixels =
        map -> map == null ? ChannelPacking.WHITE : map.pixels();
    Blob png =
        DerivedImages.derive(
            operation,
            Stream.of(first, second)
                .map(map -> map == null ? Blob.of("") : files.loadAsSource(map.image())),
            () -> packing.apply(pixels.apply(first), pixels.apply(second)));
    return new BoundMap(
        lead.map(),
        new TextureFiles.TextureFile(
            FileNames.stem(lead.image().name()) + "_" + operation + ".png", png, null));
  }

  private SourceMaterial with(SourceMaterial material, Material.Channel channel, BoundMap bound) {
    JsonObject sampler = Sampler.DEFAULT.withWrap(bound.map().wrapU(), bound.map().wrapV()).json();
    JsonObject texture =
        JsonObject.EMPTY
            .with(
                "sampler", samplers.computeIfAbsent(sampler, _ -> model.add(Kind.SAMPLER, sampler)))
            .with("source", images.computeIfAbsent(bound.image(), this::add));
    JsonObject info =
        channel == Material.Channel.NORMAL
            ? bound.map().info()
            : bound.map().info().without("scale");
    int id = textures.computeIfAbsent(texture, _ -> model.add(Kind.TEXTURE, texture));
    return new SourceMaterial(
        channel.update(material.json(), _ -> JsonObject.EMPTY.with("index", id).filledFrom(info)));
  }

  /** Only the file's name is stored, so that the model does not reveal the artist's folders. */
  private int add(TextureFiles.TextureFile image) {
    boolean isFile = image.file() != null || image.bytes() == null;
    int id =
        model.add(
            Kind.IMAGE,
            new Entry(
                JsonObject.EMPTY
                    .with("name", FileNames.stem(image.name()))
                    .with("uri", isFile ? Json.of(Uris.encode(image.name())) : null),
                image.bytes()));
    if (image.file() != null) {
      imageFiles.put(id, image.file());
    }
    return id;
  }
}
