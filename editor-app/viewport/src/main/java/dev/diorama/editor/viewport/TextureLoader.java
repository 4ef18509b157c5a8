package dev.diorama.editor.viewport;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.material.Material.Reading;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.document.HeightBlend;
import dev.diorama.editor.viewport.RefCountedCache.Ref;
import dev.diorama.render.Renderer;
import dev.diorama.render.api.Mipmaps;
import dev.diorama.render.api.TextureHandle;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Loads images into bindless texture slots in the background, with one slot for each way that an
 * image is read.
 */
final class TextureLoader implements AutoCloseable {
  /** What a slot shows. */
  sealed interface Key {}

  /** An image that is a colour in one material and data in another has two slots. */
  private record OfImage(int image, Reading reading) implements Key {}

  private record OfBlend(HeightBlend blend) implements Key {}

  /**
   * @param files all that the mipmaps are made from; null for one that is missing
   */
  private record Content(
      String description, List<@Nullable Blob> files, Supplier<Mipmaps> mipmaps) {}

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
    Table images = next.table(Kind.IMAGE);
    BitSet changed = new BitSet();
    before.table(Kind.IMAGE).entries().forEachChange(images.entries(), changed::set);
    if (changed.isEmpty()) {
      return;
    }
    for (Ref<Key, Slot> ref : slots.all()) {
      if (images(ref.key).anyMatch(changed::get) && images(ref.key).allMatch(images::has)) {
        ref.value.show(content(ref.key), sameMaterials);
      }
    }
  }

  private static IntStream images(Key key) {
    return switch (key) {
      case OfImage(int image, _) -> IntStream.of(image);
      case OfBlend(HeightBlend blend) -> blend.images();
    };
  }

  private Content content(Key key) {
    Model now = model;
    List<@Nullable Blob> files =
        images(key).<@Nullable Blob>mapToObj(id -> now.image(id).bytes()).toList();
    return new Content(
        images(key)
            .mapToObj(id -> now.image(id).description())
            .collect(Collectors.joining(" with ")),
        files,
        () ->
            switch (key) {
              case OfImage(_, Reading reading) -> {
                Blob file = files.getFirst();
                if (file == null) {
                  throw new Refusal("its file is missing.");
                }
                yield Mipmaps.of(file, reading, renderer.supportsBc());
              }
              case OfBlend(HeightBlend blend) -> Mipmaps.of(blend.bake(now), Reading.COLOUR);
            });
  }

  Ref<Key, Slot> acquire(int image, Reading reading) {
    return slots.acquire(new OfImage(image, reading), this::open);
  }

  Ref<Key, Slot> acquire(HeightBlend blend) {
    return slots.acquire(new OfBlend(blend), this::open);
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

  private Slot open(Key key) {
    Content content = content(key);
    try {
      Slot slot = new Slot(renderer.newTexture());
      warnedOfOverflow = false;
      slot.show(content, true);
      return slot;
    } catch (Refusal full) {
      if (!warnedOfOverflow) {
        warn(content, full.getMessage());
      }
      warnedOfOverflow = true;
      return new Slot(overflow);
    }
  }

  private void warnOfShortage() {
    if (renderer.isOverTextureBudget() && !warnedOfShortage) {
      warnedOfShortage = true;
      warnings.accept(
          "The textures do not all fit in the graphics device's memory, so distant ones are drawn less sharp. Exports are not affected.");
    }
  }

  private void warn(Content content, String reason) {
    warnings.accept("The texture %s cannot be shown: %s".formatted(content.description(), reason));
  }

  /** One image's bindless slot. */
  final class Slot {
    final TextureHandle handle;
    private @Nullable Content shown;
    private volatile @Nullable Load load;

    private Slot(TextureHandle handle) {
      this.handle = handle;
    }

    private void show(Content content, boolean keepMeanwhile) {
      if (handle.equals(overflow) || (shown != null && shown.files().equals(content.files()))) {
        return;
      }
      if (!keepMeanwhile) {
        renderer.unload(handle);
      }
      shown = content;
      started = true;
      reload();
    }

    private void reload() {
      Load next = new Load(Objects.requireNonNull(shown));
      setLoad(next);
      loader.start(next.content.mipmaps(), next);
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
      private final Content content;

      Load(Content content) {
        this.content = content;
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
        warn(content, reason);
        finish();
      }

      private void finish() {
        setLoad(null);
        changed = true;
      }
    }
  }
}
