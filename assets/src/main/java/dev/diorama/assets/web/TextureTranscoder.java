package dev.diorama.assets.web;

import dev.diorama.assets.Blob;
import dev.diorama.assets.DiskCache;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Exif;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Images.Size;
import dev.diorama.assets.interchange.ParallelJobs;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Texture;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.References;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Texture transcoding: scales and encodes the images that materials use. Each keeps its id. */
final class TextureTranscoder {
  private record TranscodeJob(
      int image, Blob bytes, ImageUse use, Size from, Size to, ImageFormat format) {
    TranscodeJob asKtx2() {
      return new TranscodeJob(image, bytes, use, from, to, ImageFormat.KTX2);
    }

    ImageFormat source() {
      return ImageFormat.of(bytes).orElseThrow();
    }

    /** A browser would turn a photograph by its tag, and the UVs are for it as it is stored. */
    boolean canStay() {
      return from.equals(to) && !Exif.isTurned(bytes);
    }

    Blob encode(Size size) {
      return TextureEncoder.encode(
          TextureEncoder.scaling(use).apply(Images.decode(bytes), size), use, format);
    }

    long memory() {
      return WebCosts.memory(to, format == ImageFormat.KTX2);
    }
  }

  /** The image's new bytes, or else why it has none. */
  private record TranscodeResult(Blob bytes, String warning) {}

  private final Model model;
  private final WebOptimizer options;
  private final DiskCache cache;
  private final Map<Integer, ImageUse> uses = new TreeMap<>();

  /** Only the images below {@code count} are looked at. */
  TextureTranscoder(Model model, int count, WebOptimizer options, DiskCache cache) {
    this.model = model;
    this.options = options;
    this.cache = cache;
    BitSet foreign = new BitSet();
    for (int id : model.table(Kind.MATERIAL).ids().toArray()) {
      JsonCursor material = model.field(Kind.MATERIAL, id);
      for (JsonCursor map : TextureInfos.of(material)) {
        model
            .texture(map.get("index").natural())
            .filter(texture -> texture.image() < count)
            .ifPresent(texture -> {
              uses.merge(texture.image(), ImageUse.of(material, map, texture), ImageUse::and);
              if (TextureInfos.isForeign(map)) {
                foreign.set(texture.image());
              }
            });
      }
    }
    // A particle emitter names its image itself, and needs the alpha that a material may not.
    Nodes nodes = model.nodes();
    nodes
        .rests()
        .forEachRow(
            node -> References.to(Kind.IMAGE, Kind.NODE, nodes.rest(node)).forEach(foreign::set));
    uses.keySet().removeIf(foreign::get);
  }

  Model apply(Consumer<String> warning, Progress progress) {
    List<TranscodeJob> jobs = plan(warning);
    List<TranscodeResult> outcomes = ParallelJobs.map(jobs, this::run, progress);
    ModelEditor out = model.edit();
    BitSet changed = new BitSet();
    int scaled = 0;
    for (int i = 0; i < jobs.size(); i++) {
      TranscodeJob job = jobs.get(i);
      TranscodeResult outcome = outcomes.get(i);
      if (!outcome.warning().isEmpty()) {
        warning.accept(outcome.warning());
      } else if (!outcome.bytes().equals(job.bytes())) {
        JsonObject json = model.table(Kind.IMAGE).get(job.image()).json();
        out.set(Kind.IMAGE, job.image(), new Entry(json, outcome.bytes()));
        changed.set(job.image());
        scaled += job.from().equals(job.to()) ? 0 : 1;
      }
    }
    if (scaled > 0) {
      warning.accept(
          "%s scaled down to %,d pixels."
              .formatted(
                  scaled == 1 ? "1 image is" : "%,d images are".formatted(scaled),
                  options.largestTexture()));
    }
    model.table(Kind.TEXTURE).ids().forEach(id -> dropAlternativeSources(id, changed, out));
    return out.build();
  }

  /** A page would prefer a texture's other source, such as a WebP, to its newly encoded image. */
  private void dropAlternativeSources(int id, BitSet changed, ModelEditor out) {
    int image = model.texture(id).map(Texture::image).orElse(-1);
    if (image >= 0 && changed.get(image)) {
      JsonObject bare =
          References.renumber(
              Kind.TEXTURE,
              model.table(Kind.TEXTURE).get(id).json(),
              (kind, at) -> kind == Kind.IMAGE ? -1 : at);
      // An update that changes nothing still removes the member if it is empty.
      out.set(
          Kind.TEXTURE, id, new Entry(bare.update("extensions", all -> all).with("source", image)));
    }
  }

  private List<TranscodeJob> plan(Consumer<String> warning) {
    List<TranscodeJob> jobs = new ArrayList<>();
    uses.forEach((image, use) -> {
      Blob bytes = model.image(image).bytes();
      try {
        if (bytes != null) {
          Size size = Images.size(bytes);
          Size wanted = TextureEncoder.clampSize(size, options.largestTexture());
          ImageFormat format =
              TextureEncoder.format(options.codec(), use, TextureEncoder.defaultFormat(bytes));
          jobs.add(new TranscodeJob(image, bytes, use, size, wanted, format));
        }
      } catch (Refusal e) {
        warning.accept(unchangedWarning(image, e));
      }
    });
    if (options.codec() == TextureCodec.AUTO) {
      jobs.sort(Comparator.comparingLong(TranscodeJob::memory).reversed());
      long memory =
          jobs.stream()
              .filter(job -> job.format() != ImageFormat.KTX2)
              .mapToLong(TranscodeJob::memory)
              .sum();
      for (int i = 0; i < jobs.size() && memory > TextureEncoder.UNCOMPRESSED_BUDGET; i++) {
        TranscodeJob job = jobs.get(i);
        if (job.format() != ImageFormat.KTX2 && !job.use().exact()) {
          memory -= job.memory();
          jobs.set(i, job.asKtx2());
        }
      }
    }
    jobs.removeIf(this::isDone);
    return jobs;
  }

  private boolean isDone(TranscodeJob job) {
    return job.canStay()
        && switch (job.format()) {
          case KTX2 -> Images.isBasis(job.bytes());
          case JPEG -> options.codec() != TextureCodec.JPEG || job.source() == ImageFormat.JPEG;
          // A browser reads no DDS.
          default -> job.source() != ImageFormat.DDS;
        };
  }

  private TranscodeResult run(TranscodeJob job) {
    try {
      boolean ktx2 = job.format() == ImageFormat.KTX2;
      Size size = ktx2 ? new Size(blocks(job.to().width()), blocks(job.to().height())) : job.to();
      String name = TextureEncoder.cacheKey(Stream.of(job.bytes()), size, job.use(), job.format());
      Blob bytes = cache.find(name, () -> job.encode(size));
      // Flat colours are smaller as the PNG that they were, and better.
      boolean pointless =
          !ktx2
              && job.canStay()
              && (job.source().isUniversal() || job.source() == ImageFormat.WEBP)
              && (bytes.size() >= job.bytes().size()
                  || ImageFormat.of(bytes).orElseThrow() != job.format());
      return new TranscodeResult(pointless ? job.bytes() : bytes, "");
    } catch (Refusal e) {
      return new TranscodeResult(job.bytes(), unchangedWarning(job.image(), e));
    }
  }

  /** Rounds a side to whole blocks: up, unless that passes the limit. */
  private int blocks(int side) {
    int up = Math.ceilDiv(side, 4) * 4;
    return options.largestTexture() > 0 && up > options.largestTexture() ? Math.max(up - 4, 4) : up;
  }

  private String unchangedWarning(int image, Refusal why) {
    return "%s stays as it is: %s".formatted(model.image(image).description(), why.getMessage());
  }
}
