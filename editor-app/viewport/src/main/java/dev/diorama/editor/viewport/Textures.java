package dev.diorama.editor.viewport;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Image;
import dev.diorama.assets.material.Material.Reading;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.viewport.Shared.Use;
import dev.diorama.render.Mipmaps;
import dev.diorama.render.Renderer;
import dev.diorama.render.TextureHandle;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A slot of the texture table for each way that an image is being drawn, filled in the background.
 */
final class Textures implements AutoCloseable {
  /** An image that is a colour in one material and data in another has two slots. */
  record Key(int image, Reading reading) {}

  private final Renderer renderer;
  private final Decoders decoders;
  private final Consumer<String> warnings;
  private final Shared<Key, Slot> slots = new Shared<>();

  /** Stands in for every image that finds the table full. */
  private final TextureHandle overflow;

  private Model model = Model.EMPTY;
  private int loading;
  private boolean changed;
  private boolean started;
  private boolean toldOfOverflow;
  private boolean toldOfShortage;

  Textures(Renderer renderer, Decoders decoders, Consumer<String> warnings) {
    this.renderer = renderer;
    this.decoders = decoders;
    this.warnings = warnings;
    overflow = renderer.newTexture();
    renderer.markBroken(overflow);
  }

  /**
   * Reloads the images whose bytes differ. Each shows its old picture meanwhile if the model is
   * otherwise {@code alike}; if not, it may be another file's.
   */
  void follow(Model next, boolean alike) {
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
                  slot.show(next.image(id), alike);
                }
              }
            });
  }

  Use<Key, Slot> take(int image, Reading reading) {
    return slots.take(new Key(image, reading), _ -> open(model.image(image), reading));
  }

  void give(Use<Key, Slot> use) {
    slots.give(use);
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
  void awaitNew(Duration patience) {
    decoders.collectWhile(() -> started && loading > 0, patience);
    started = false;
  }

  void awaitAll() {
    decoders.collectWhile(() -> loading > 0, Decoders.AS_LONG_AS_IT_TAKES);
  }

  /** Loads again the images that lost mipmaps for want of memory, and now deserve them. */
  void sharpen() {
    Set<TextureHandle> deserving = renderer.reviewTextures();
    if (!deserving.isEmpty()) {
      slots.all().stream()
          .map(use -> use.value)
          .filter(slot -> slot.load == null && deserving.contains(slot.handle))
          .forEach(Slot::reload);
    }
    tellOfShortage();
  }

  @Override
  public void close() {
    slots.all().forEach(use -> use.value.free());
    renderer.free(overflow);
  }

  private Slot open(Image image, Reading reading) {
    try {
      Slot slot = new Slot(renderer.newTexture(), reading);
      toldOfOverflow = false;
      slot.show(image, true);
      return slot;
    } catch (Refusal full) {
      if (!toldOfOverflow) {
        warn(image, full.getMessage());
      }
      toldOfOverflow = true;
      return new Slot(overflow, reading);
    }
  }

  private void tellOfShortage() {
    if (renderer.isShortOfMemory() && !toldOfShortage) {
      toldOfShortage = true;
      warnings.accept(
          "The textures do not all fit in the graphics device's memory, so distant ones are drawn less sharp. Exports are not affected.");
    }
  }

  private void warn(Image image, String reason) {
    warnings.accept("The texture %s cannot be shown: %s".formatted(image.description(), reason));
  }

  /** One image's place in the table. */
  final class Slot {
    final TextureHandle handle;
    private final Reading reading;
    private @Nullable Image shown;
    private volatile @Nullable Load load;

    private Slot(TextureHandle handle, Reading reading) {
      this.reading = reading;
      this.handle = handle;
    }

    private void show(Image image, boolean keepMeanwhile) {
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
      become(next);
      Blob file = next.image.bytes();
      if (file == null) {
        next.failed("its file is missing.");
      } else {
        decoders.start(() -> Mipmaps.of(file, reading, renderer.samplesBlocks()), next);
      }
    }

    private void free() {
      become(null);
      if (!handle.equals(overflow)) {
        renderer.free(handle);
      }
    }

    private void become(@Nullable Load next) {
      loading += (next == null ? 0 : 1) - (load == null ? 0 : 1);
      load = next;
    }

    private final class Load implements Decoders.Job {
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
          tellOfShortage();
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
        become(null);
        changed = true;
      }
    }
  }
}
