package dev.diorama.assets.interchange;

import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.PixelOperation;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.model.Model;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A model's image after an operation on its pixels, as a PNG or JPEG file. It must not be missing.
 */
public record BakedImage(int image, PixelOperation operation) {
  /** Bakes them on every core. */
  public static Map<BakedImage, Blob> bakeAll(
      Collection<BakedImage> images, Model model, Progress progress) {
    List<BakedImage> distinct = images.stream().distinct().toList();
    Iterator<Blob> files =
        ParallelJobs.map(distinct, image -> image.bake(model), progress).iterator();
    Map<BakedImage, Blob> baked = new LinkedHashMap<>();
    distinct.forEach(image -> baked.put(image, files.next()));
    return baked;
  }

  /** A word for its file's name. */
  public String stem(Model model) {
    return FileNames.stem(model.image(image).name());
  }

  private Blob bake(Model model) {
    Blob bytes = Objects.requireNonNull(model.image(image).bytes());
    boolean universal = ImageFormat.of(bytes).filter(ImageFormat::isUniversal).isPresent();
    if (universal && operation.equals(PixelOperation.NONE)) {
      return bytes;
    }
    try {
      Pixels pixels = Images.decode(bytes);
      for (int at = 0; at < pixels.rgba().length; at += 4) {
        operation.apply(pixels.rgba(), at);
      }
      return operation instanceof PixelOperation.Greyscale
          ? Images.encodeGreyPng(pixels)
          : Images.encodePng(pixels);
    } catch (Refusal e) {
      // The user was warned of this damaged file on opening. Another reader may decode more of it.
      if (universal) {
        return bytes;
      }
      throw e.in(model.image(image).description());
    }
  }
}
