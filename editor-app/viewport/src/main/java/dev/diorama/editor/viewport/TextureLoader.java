package dev.diorama.editor.viewport;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.material.Material.TexelUsage;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.document.HeightBlend;
import dev.diorama.editor.viewport.RefCountedCache.Ref;
import dev.diorama.render.Renderer;
import dev.diorama.render.api.Mipmaps;
import dev.diorama.render.api.TextureHandle;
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
  private record OfImage(int image, TexelUsage usage) implements Key {}

  private record OfBlend(HeightBlend blend) implements Key {}

  /**
   * What a slot's image is loaded from.
   *
   * @param files all that the mipmaps are made from; null for one that is missing
   */
  private record Content(
      String description, List<@Nullable Blob> files, Supplier<Mipmaps> mipmaps) {}

  private final Renderer renderer;
  private final PendingLoads<Slot> loads;
  private final Consumer<String> warnings;
  private final RefCountedCache<Key, Slot> slots = new RefCountedCache<>();

  /** Stands in for every image that finds the table full. */
  private final TextureHandle overflow;

  private Model model = Model.EMPTY;
  private boolean warnedOfOverflow;
  private boolean warnedOfShortage;

  TextureLoader(Renderer renderer, AsyncLoader loader, Consumer<String> warnings) {
    this.renderer = renderer;
    this.warnings = warnings;
    loads = new PendingLoads<>(loader);
    overflow = renderer.newTexture();
    renderer.markBroken(overflow);
  }

  /**
   * Reloads the images whose bytes differ. With {@code sameMaterials} each shows its old picture
   * meanwhile. Without, that may be an unrelated image that had the same id, so it shows grey.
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

  Ref<Key, Slot> acquire(int image, TexelUsage usage) {
    return slots.acquire(new OfImage(image, usage), this::open);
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

  /** The images that are being decoded. */
  PendingLoads<?> loads() {
    return loads;
  }

  /** Reloads the images that lost mipmaps to the texture budget, if they now have room for them. */
  void rebalance() {
    Set<TextureHandle> toReload = renderer.rebalanceTextures();
    if (!toReload.isEmpty()) {
      slots.all().stream()
          .map(ref -> ref.value)
          .filter(slot -> !loads.contains(slot) && toReload.contains(slot.handle))
          .forEach(Slot::reload);
    }
    warnOfShortage();
  }

  @Override
  public void close() {
    slots.all().forEach(ref -> ref.value.free());
    renderer.free(overflow);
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
    String description =
        images(key)
            .mapToObj(id -> now.image(id).description())
            .collect(Collectors.joining(" with "));
    Supplier<Mipmaps> mipmaps =
        switch (key) {
          case OfImage(_, TexelUsage usage) -> () -> decode(files.getFirst(), usage);
          case OfBlend(HeightBlend blend) -> () -> Mipmaps.of(blend.bake(now), TexelUsage.COLOUR);
        };
    return new Content(description, files, mipmaps);
  }

  private Mipmaps decode(@Nullable Blob file, TexelUsage usage) {
    if (file == null) {
      throw new Refusal("its file is missing.");
    }
    return Mipmaps.of(file, usage, renderer.supportsBc());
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
        warn(content, full);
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

  private void warn(Content content, Throwable failure) {
    String reason =
        switch (failure) {
          case Refusal refusal -> refusal.getMessage();
          case OutOfMemoryError _ -> "there is not enough memory to decode it.";
          default -> "decoding it failed (" + failure + ").";
        };
    warnings.accept("The texture %s cannot be shown: %s".formatted(content.description(), reason));
  }

  /** One image's bindless slot. */
  final class Slot {
    final TextureHandle handle;
    private @Nullable Content shown;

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
      loads.start(this, () -> load(content), failure -> markBroken(content, failure));
    }

    /** It has coarser mipmaps to show meanwhile, so no frame waits for it. */
    private void reload() {
      Content content = Objects.requireNonNull(shown);
      loads.startUnawaited(this, () -> load(content), failure -> markBroken(content, failure));
    }

    private void free() {
      loads.cancel(this);
      if (!handle.equals(overflow)) {
        renderer.free(handle);
      }
    }

    /** Runs on a worker. */
    private AsyncLoader.Result load(Content content) {
      Mipmaps mipmaps = content.mipmaps().get();
      return new AsyncLoader.Result(mipmaps.bytes(), () -> upload(content, mipmaps));
    }

    private void upload(Content content, Mipmaps mipmaps) {
      try {
        renderer.load(handle, mipmaps);
        warnOfShortage();
      } catch (Refusal e) {
        markBroken(content, e);
      }
    }

    private void markBroken(Content content, Throwable failure) {
      renderer.markBroken(handle);
      warn(content, failure);
    }
  }
}
