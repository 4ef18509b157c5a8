package dev.diorama.editor.export.godot;

import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Image;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.interchange.ParallelJobs;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.Texture;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Vector4f;
import org.jspecify.annotations.Nullable;

/** Adds images that are computed from a model's own, and the textures that show them. */
final class TextureBaker {
  /**
   * An image to compute.
   *
   * @param inputs the maps, laid over the image's unit square. An empty one is white
   * @param conversion what to make of them; null to copy the only one
   */
  record Bake(
      String purpose,
      List<Optional<MapLayer>> inputs,
      @Nullable SurfaceConversion conversion,
      Images.Size size,
      boolean srgb) {}

  private final Model source;
  private final ModelEditor model;
  private final Map<Bake, Integer> baked = new LinkedHashMap<>();
  private final Map<Sampler, Integer> samplers = new HashMap<>();
  private final Map<Texture, Integer> textures = new HashMap<>();
  private final Map<Integer, Images.Size> sizes = new HashMap<>();
  private int white = -1;

  TextureBaker(ModelEditor model) {
    this.model = model;
    source = model.build();
  }

  Images.Size size(MapLayer layer) {
    return size(layer.image());
  }

  /** False for an image that is missing or is no image, which the renderer does not draw either. */
  boolean isReadable(int image) {
    try {
      return image(image).bytes() != null && size(image).width() > 0;
    } catch (Refusal _) {
      return false;
    }
  }

  private Images.Size size(int image) {
    return sizes.computeIfAbsent(image, id -> GodotImages.read(image(id), Images::size));
  }

  CpuTexture decode(MapLayer layer) {
    return new CpuTexture(image(layer.image()), layer);
  }

  /** Returns the id of an image that gets its pixels in {@link #finish}. */
  int request(Bake bake) {
    return baked.computeIfAbsent(
        bake,
        _ ->
            model.add(
                Kind.IMAGE,
                named(
                    bake.inputs().stream().flatMap(Optional::stream).findFirst().orElseThrow(),
                    bake.purpose())));
  }

  /** Computes the requested images, on every core. */
  void finish(Progress progress) {
    Model images = model.build();
    Iterator<Blob> files =
        ParallelJobs.map(
                List.copyOf(baked.keySet()),
                bake -> Images.encodePng(compute(bake, images)),
                progress)
            .iterator();
    baked
        .values()
        .forEach(id ->
            model.set(
                Kind.IMAGE, id, new Entry(images.table(Kind.IMAGE).get(id).json(), files.next())));
  }

  /** Adds an image that was made from another, and returns its id. */
  int add(MapLayer source, String purpose, Pixels pixels) {
    return model.add(Kind.IMAGE, named(source, purpose), Images.encodePng(pixels));
  }

  /** Godot extracts each image to a file of its name. */
  private JsonObject named(MapLayer source, String purpose) {
    return JsonObject.EMPTY.with(
        "name", FileNames.stem(image(source.image()).name()) + "_" + purpose);
  }

  int white() {
    if (white < 0) {
      white = GodotImages.addWhite(model);
    }
    return white;
  }

  /** Returns the id of the texture. */
  int texture(int image, Sampler sampler) {
    int samplerId = samplers.computeIfAbsent(sampler, _ -> model.add(Kind.SAMPLER, sampler.json()));
    return textures.computeIfAbsent(
        new Texture(image, sampler),
        _ ->
            model.add(
                Kind.TEXTURE, JsonObject.EMPTY.with("source", image).with("sampler", samplerId)));
  }

  private Image image(int id) {
    return (source.table(Kind.IMAGE).has(id) ? source : model.build()).image(id);
  }

  private static Pixels compute(Bake bake, Model images) {
    int width = bake.size().width();
    int height = bake.size().height();
    List<Optional<CpuTexture>> inputs =
        bake.inputs().stream()
            .map(input -> input.map(layer -> new CpuTexture(images.image(layer.image()), layer)))
            .toList();
    Pixels pixels = new Pixels(width, height, new byte[4 * width * height]);
    SurfaceConversion conversion = bake.conversion();
    Vector4f[] texels =
        Stream.generate(Vector4f::new).limit(inputs.size()).toArray(Vector4f[]::new);
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        for (int i = 0; i < texels.length; i++) {
          if (inputs.get(i).isPresent()) {
            inputs.get(i).get().sample((x + 0.5f) / width, (y + 0.5f) / height, texels[i]);
          } else {
            texels[i].set(1);
          }
        }
        CpuTexture.store(
            conversion == null ? texels[0] : conversion.apply(texels),
            bake.srgb(),
            pixels,
            y * width + x);
      }
    }
    return pixels;
  }
}
