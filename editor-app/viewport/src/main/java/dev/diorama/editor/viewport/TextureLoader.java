package dev.diorama.editor.viewport;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Image;
import dev.diorama.assets.material.Material.Reading;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.viewport.RefCountedCache.Ref;
import dev.diorama.render.Renderer;
import dev.diorama.render.api.Mipmaps;
import dev.diorama.render.api.TextureHandle;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Loads images into bindless texture slots in the background, with one slot for each way that an
 * image is read.
 */
final class TextureLoader implements AutoCloseable {
  /** An image that is a colour in one material and data in another has two slots. */
  record Key(int image, Reading reading) {}

  private final Renderer renderer;
  private final AsyncLoader loader;
  private final Consumer<String> warnings;
  private final RefCountedCache<Key, Slot> slots = new RefCountedCache<>();

  /** Stands in for every image that finds the table full. */
  private final TextureHandle overflow;

  private Model model = Model.EMPTY;
  private int loading;
  private boolean changed;
  private boolean started;
  private boolean warnedOfOverflow;
  private boolean warnedOfShortage;

  TextureLoader(Renderer renderer, AsyncLoader loader, Consumer<String> warnings) {
    this.renderer = renderer;
    this.loader = loader;
    this.warnings = warnings;
    overflow = renderer.newTexture();
    renderer.markBroken(overflow);
  }

  /**
   * Reloads the images whose bytes differ. With {@code sameMaterials} each shows its old picture
   * meanwhile; without, that picture may be another file's.
   */
  void update(Model next, boolean sameMaterials) {
    Model before = model;
    model = next;
    var images = next.table(Kind.IMAGE);
    before
        .table(Kind.IMAGE)
        .entries()
        .forEachChange(
            images.entries(),
            id -> {
              for (Reading reading : Reading.values()) {
                Slot slot = slots.find(new Key(id, reading));
                if (slot != null && images.has(id)) {
                  slot.setImage(next.image(id), sameMaterials);
                }
              }
            });
  }

  Ref<Key, Slot> acquire(int image, Reading reading) {
    return slots.acquire(new Key(image, reading), _ -> open(model.image(image), reading));
  }

  void release(Ref<Key, Slot> ref) {
    slots.release(ref);
  }

  void sweep() {
    slots.sweep(Slot::free);
  }

  boolean areLoaded() {
    return loading == 0;
  }

  /** Whether an image has arrived since the last call. */
  boolean takeChanged() {
    boolean was = changed;
    changed = false;
    return was;
  }

  /** Waits this long at most for the images, if any have been asked for since the last call. */
  void awaitNew(Duration timeout) {
    loader.collectWhile(() -> started && loading > 0, timeout);
    started = false;
  }

  void awaitAll() {
    loader.collectWhile(() -> loading > 0, AsyncLoader.NO_TIMEOUT);
  }

  /** Reloads the images that lost mipmaps to the texture budget, if they now have room for them. */
  void rebalance() {
    Set<TextureHandle> toReload = renderer.rebalanceTextures();
    if (!toReload.isEmpty()) {
      slots.all().stream()
          .map(ref -> ref.value)
          .filter(slot -> slot.load == null && toReload.contains(slot.handle))
          .forEach(Slot::reload);
    }
    warnOfShortage();
  }

  @Override
  public void close() {
    slots.all().forEach(ref -> ref.value.free());
    renderer.free(overflow);
  }

  private Slot open(Image image, Reading reading) {
    try {
      Slot slot = new Slot(renderer.newTexture(), reading);
      warnedOfOverflow = false;
      slot.setImage(image, true);
      return slot;
    } catch (Refusal full) {
      if (!warnedOfOverflow) {
        warn(image, full.getMessage());
      }
      warnedOfOverflow = true;
      return new Slot(overflow, reading);
    }
  }

  private void warnOfShortage() {
    if (renderer.isOverTextureBudget() && !warnedOfShortage) {
      warnedOfShortage = true;
      warnings.accept(
          "The textures do not all fit in the graphics device's memory, so distant ones are drawn less sharp. Exports are not affected.");
    }
  }

  private void warn(Image image, String reason) {
    warnings.accept("The texture %s cannot be shown: %s".formatted(image.description(), reason));
  }

  /** One image's bindless slot. */
  final class Slot {
    final TextureHandle handle;
    private final Reading reading;
    private @Nullable Image shown;
    private volatile @Nullable Load load;

    private Slot(TextureHandle handle, Reading reading) {
      this.reading = reading;
      this.handle = handle;
    }

    private void setImage(Image image, boolean keepMeanwhile) {
      Blob file = shown == null ? null : shown.bytes();
      if (handle.equals(overflow) || (file != null && file.equals(image.bytes()))) {
        return;
      }
      if (!keepMeanwhile) {
        renderer.unload(handle);
      }
      shown = image;
      started = true;
      reload();
    }

    private void reload() {
      Load next = new Load(Objects.requireNonNull(shown));
      setLoad(next);
      Blob file = next.image.bytes();
      if (file == null) {
        next.failed("its file is missing.");
      } else {
        loader.start(() -> Mipmaps.of(file, reading, renderer.supportsBc()), next);
      }
    }

    private void free() {
      setLoad(null);
      if (!handle.equals(overflow)) {
        renderer.free(handle);
      }
    }

    private void setLoad(@Nullable Load next) {
      loading += (next == null ? 0 : 1) - (load == null ? 0 : 1);
      load = next;
    }

    private final class Load implements AsyncLoader.DecodeJob {
      private final Image image;

      Load(Image image) {
        this.image = image;
      }

      @Override
      public boolean isWanted() {
        return equals(load);
      }

      @Override
      public void decoded(Mipmaps mipmaps) {
        try {
          renderer.load(handle, mipmaps);
          warnOfShortage();
          finish();
        } catch (Refusal e) {
          failed(e.getMessage());
        }
      }

      @Override
      public void failed(String reason) {
        renderer.markBroken(handle);
        warn(image, reason);
        finish();
      }

      private void finish() {
        setLoad(null);
        changed = true;
      }
    }
  }
}
