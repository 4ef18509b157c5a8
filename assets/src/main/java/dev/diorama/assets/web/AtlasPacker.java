package dev.diorama.assets.web;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ByteSizes;
import dev.diorama.assets.DiskCache;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Images.Size;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.interchange.ParallelJobs;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.UvTransform;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.web.AtlasCandidates.AtlasGroup;
import dev.diorama.assets.web.AtlasCandidates.AtlasImage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Texture atlasing: packs the {@link AtlasCandidates} into atlases, and points each material at its
 * rectangle with a texture transform. The pictures are scaled down until they all fit a memory
 * budget, since a page cannot load them otherwise.
 */
final class AtlasPacker {
  /** Bytes of GPU memory. */
  private static final long BUDGET = 300_000_000;

  /** That leaves a picture 16 pixels a side. */
  private static final int MAX_PER_ROW = 64;

  /** An atlas, and its pictures in the order of its rectangles. */
  private record Atlas(
      AtlasGroup group, ImageFormat format, AtlasLayout layout, List<AtlasImage> pictures) {}

  private record EncodedAtlas(Blob bytes, List<String> warnings) {}

  private final Model model;
  private final WebOptimizer options;
  private final Consumer<String> warning;
  private final List<AtlasGroup> groups;
  private final TextureCodec codec;
  private final List<Atlas> atlases = new ArrayList<>();

  /** Lays the atlases out, which is quick. */
  AtlasPacker(Model model, WebOptimizer options, Consumer<String> warning) {
    this.model = model;
    this.options = options;
    this.warning = warning;
    groups = AtlasCandidates.groups(model);
    int side = options.largestTexture() == 0 ? Images.MAX_SIDE : options.largestTexture();
    long plain =
        pictures()
            .mapToLong(it ->
                WebCosts.memory(
                    TextureEncoder.clampSize(it.size(), options.largestTexture()), false))
            .sum();
    codec =
        options.codec() == TextureCodec.AUTO && plain > TextureEncoder.UNCOMPRESSED_BUDGET
            ? TextureCodec.KTX2
            : options.codec();
    for (int perRow = 2; layOut(side) > BUDGET && perRow <= MAX_PER_ROW; perRow++) {
      side = Math.min(side, AtlasLayout.pictureSide(perRow));
    }
    warnOfScaling(side);
  }

  private Stream<AtlasImage> pictures() {
    return groups.stream().flatMap(group -> group.pictures().stream());
  }

  /** Returns the GPU memory of the atlases, and of the pictures that are too large to share one. */
  private long layOut(int side) {
    atlases.clear();
    long alone = 0;
    for (AtlasGroup group : groups) {
      ImageFormat format = TextureEncoder.format(codec, group.use(), group.format());
      Atlas atlas = null;
      for (AtlasImage picture : group.pictures()) {
        Size size = TextureEncoder.clampSize(picture.size(), side);
        if (Math.max(size.width(), size.height()) > AtlasLayout.pictureSide(2)) {
          alone += WebCosts.memory(size, format == ImageFormat.KTX2);
          continue;
        }
        while (atlas == null || !atlas.layout().add(size)) {
          atlas = new Atlas(group, format, new AtlasLayout(), new ArrayList<>());
          atlases.add(atlas);
        }
        atlas.pictures().add(picture);
      }
    }
    return alone
        + atlases.stream()
            .mapToLong(it -> WebCosts.memory(it.layout().size(), it.format() == ImageFormat.KTX2))
            .sum();
  }

  private Blob bytes(AtlasImage picture) {
    return Objects.requireNonNull(model.image(picture.image()).bytes());
  }

  private void warnOfScaling(int side) {
    long scaled =
        atlases.stream()
            .flatMap(atlas -> atlas.pictures().stream())
            .filter(
                picture -> !TextureEncoder.clampSize(picture.size(), side).equals(picture.size()))
            .count();
    if (scaled > 0) {
      warning.accept(
          "%s scaled down to %,d pixels%s."
              .formatted(
                  scaled == 1 ? "1 picture is" : "%,d pictures are".formatted(scaled),
                  side,
                  side == options.largestTexture()
                      ? ""
                      : ", so that the atlases fit in %s of GPU memory"
                          .formatted(ByteSizes.bytes(BUDGET))));
    }
  }

  /** Those that will show a rectangle of an atlas. */
  BitSet materials() {
    BitSet materials = new BitSet();
    atlases.forEach(
        atlas -> atlas.pictures().forEach(it -> it.materials().forEach(materials::set)));
    return materials;
  }

  /** The model with the atlases as new images. The pictures are left there, unused. */
  Model paint(DiskCache cache, Progress progress) {
    List<EncodedAtlas> encoded =
        ParallelJobs.map(atlases, atlas -> encodeCached(atlas, cache), progress);
    ModelEditor out = model.edit();
    for (int i = 0; i < atlases.size(); i++) {
      Atlas atlas = atlases.get(i);
      encoded.get(i).warnings().forEach(warning);
      JsonObject named = JsonObject.EMPTY.with("name", "atlas " + (i + 1));
      Sampler clamped = atlas.group().sampler().clamped();
      JsonObject texture =
          JsonObject.EMPTY
              .with("source", out.add(Kind.IMAGE, named, encoded.get(i).bytes()))
              .with("sampler", out.add(Kind.SAMPLER, clamped.json()));
      repointMaterials(atlas, out.add(Kind.TEXTURE, texture), out);
    }
    return out.build();
  }

  /** One with a broken picture is painted anew each time, for the sake of its warning. */
  private EncodedAtlas encodeCached(Atlas atlas, DiskCache cache) {
    String name =
        TextureEncoder.cacheKey(
            atlas.pictures().stream().map(this::bytes),
            atlas.layout().rects(),
            atlas.group().use(),
            atlas.format());
    Optional<Blob> known = cache.find(name);
    if (known.isPresent()) {
      return new EncodedAtlas(known.get(), List.of());
    }
    EncodedAtlas encoded = paint(atlas);
    if (encoded.warnings().isEmpty()) {
      cache.keep(name, encoded.bytes());
    }
    return encoded;
  }

  /** Holds one atlas and one picture at a time. */
  private EncodedAtlas paint(Atlas atlas) {
    AtlasLayout layout = atlas.layout();
    ImageUse use = atlas.group().use();
    Pixels pixels = layout.blank();
    List<String> warnings = new ArrayList<>();
    for (int i = 0; i < layout.rects().size(); i++) {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException();
      }
      AtlasLayout.AtlasRect rect = layout.rects().get(i);
      AtlasImage picture = atlas.pictures().get(i);
      try {
        Pixels whole = Images.decode(bytes(picture));
        layout.paint(rect, TextureEncoder.scaling(use).apply(whole, rect.size()), pixels);
      } catch (Refusal e) {
        warnings.add(
            "%s is left black: %s"
                .formatted(model.image(picture.image()).description(), e.getMessage()));
      }
    }
    try {
      return new EncodedAtlas(TextureEncoder.encode(pixels, use, atlas.format()), warnings);
    } catch (Refusal e) {
      throw e.in("An atlas");
    }
  }

  private void repointMaterials(Atlas atlas, int texture, ModelEditor out) {
    for (int i = 0; i < atlas.pictures().size(); i++) {
      for (int id : atlas.pictures().get(i).materials()) {
        JsonCursor material = model.field(Kind.MATERIAL, id);
        UvTransform uv =
            atlas
                .layout()
                .remap(
                    atlas.layout().rects().get(i), UvTransform.of(Channel.BASE_COLOR.in(material)));
        JsonObject json =
            Channel.BASE_COLOR.update(
                material.object(), info -> transformed(info.with("index", texture), uv));
        out.set(
            Kind.MATERIAL,
            id,
            new Entry(PictureNames.withPicture(json, model, atlas.pictures().get(i).image())));
      }
    }
    // A reader that ignored the transforms would show whole atlases.
    out.setRoot(Extensions.require(out.root(), UvTransform.EXTENSION));
  }

  private static JsonObject transformed(JsonObject info, UvTransform uv) {
    return info.update(
        "extensions",
        all ->
            all.update(
                UvTransform.EXTENSION,
                own ->
                    own.with("offset", Json.array(uv.offsetU(), uv.offsetV()))
                        .with("scale", Json.array(uv.scaleU(), uv.scaleV()))));
  }
}
