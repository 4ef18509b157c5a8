package dev.diorama.editor.ui.library;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ByteSizes;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.ui.common.BackgroundWork;
import dev.diorama.editor.viewport.Viewport;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** Thumbnails of the library's textures, and what decoding them has shown. */
public final class TextureThumbnails {
  /** Twice the size on screen, for displays at 200%. */
  private static final int SIDE = 2 * AssetTile.PICTURE_SIDE;

  /**
   * A texture at a glance.
   *
   * @param picture null if the texture is missing or damaged
   * @param facts its size and its memory on the GPU, or what is wrong with it
   */
  public record Thumbnail(@Nullable Image picture, String facts) {}

  private final ThumbnailCache<Thumbnail> cache =
      new ThumbnailCache<>(Math.min(Runtime.getRuntime().availableProcessors(), 4));

  private final Viewport viewport;

  public TextureThumbnails(Viewport viewport) {
    this.viewport = viewport;
  }

  public Subscription onArrival(Runnable listener) {
    return cache.onArrival(listener);
  }

  void keepOnly(Document document) {
    cache.keepOnly(document.images().mapToObj(id -> key(document, id)).collect(Collectors.toSet()));
  }

  private static Object key(Document document, int id) {
    return List.of(id, document.model().image(id).name());
  }

  /** Empty until it has been made. */
  public Optional<Thumbnail> get(Document document, int id) {
    Blob bytes = document.model().image(id).bytes();
    return bytes == null
        ? Optional.of(new Thumbnail(null, "missing"))
        : cache.get(
            key(document, id),
            bytes,
            () -> CompletableFuture.supplyAsync(() -> make(bytes), BackgroundWork.THREADS));
  }

  private Thumbnail make(Blob file) {
    try {
      Pixels pixels = Images.decode(file);
      int width = pixels.width();
      int height = pixels.height();
      var memory = viewport.textureBytes(file);
      String least =
          memory.getMin() < memory.getMax() ? ByteSizes.bytes(memory.getMin()) + " to " : "";
      String size = width == height ? width + "²" : width + "×" + height;
      return new Thumbnail(shrink(pixels), size + " · " + least + ByteSizes.bytes(memory.getMax()));
    } catch (Refusal _) {
      return new Thumbnail(null, "damaged");
    }
  }

  private static Image shrink(Pixels from) {
    double scale = (double) SIDE / Math.max(from.width(), from.height());
    int width = (int) Math.ceil(from.width() * scale);
    int height = (int) Math.ceil(from.height() * scale);
    int[] argb = new int[width * height];
    Arrays.setAll(
        argb,
        at -> {
          int x = at % width;
          int y = at / width;
          return average(
              from,
              x * from.width() / width,
              y * from.height() / height,
              from.width() / width,
              from.height() / height);
        });
    WritableImage image = new WritableImage(width, height);
    image
        .getPixelWriter()
        .setPixels(0, 0, width, height, PixelFormat.getIntArgbPreInstance(), argb, 0, width);
    return image;
  }

  /** The premultiplied mean of a patch, which is at least one pixel. */
  private static int average(Pixels from, int left, int top, int width, int height) {
    long[] sums = new long[4];
    long count = 0;
    for (int y = top; y < top + Math.max(height, 1); y++) {
      for (int x = left; x < left + Math.max(width, 1); x++) {
        int at = 4 * (y * from.width() + x);
        long alpha = Byte.toUnsignedInt(from.rgba()[at + 3]);
        sums[0] += 255 * alpha;
        for (int channel = 0; channel < 3; channel++) {
          sums[channel + 1] += Byte.toUnsignedInt(from.rgba()[at + channel]) * alpha;
        }
        count += 255;
      }
    }
    int argb = 0;
    for (long sum : sums) {
      argb = argb << 8 | (int) (sum / count);
    }
    return argb;
  }
}
