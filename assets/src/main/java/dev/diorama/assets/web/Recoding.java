package dev.diorama.assets.web;

import dev.diorama.assets.Blob;
import dev.diorama.assets.DiskCache;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Exif;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Images.Size;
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

/** Scales and encodes the images that materials use. Each keeps its id. */
final class Recoding {
  private record Job(int image, Blob bytes, ImageUse use, Size from, Size to, ImageFormat format) {
    Job asKtx2() {
      return new Job(image, bytes, use, from, to, ImageFormat.KTX2);
    }

    ImageFormat source() {
      return ImageFormat.of(bytes).orElseThrow();
    }

    /** A browser would turn a photograph by its tag, and the UVs are for it as it is stored. */
    boolean canStay() {
      return from.equals(to) && !Exif.isTurned(bytes);
    }

    Blob encode(Size size) {
      return Encoder.encode(Encoder.scaling(use).apply(Images.decode(bytes), size), use, format);
    }

    long memory() {
      return WebCosts.memory(to, format == ImageFormat.KTX2);
    }
  }

  /** The image's new bytes, or else why it has none. */
  private record Outcome(Blob bytes, String caution) {}

  private final Model model;
  private final WebOptimizer options;
  private final DiskCache cache;
  private final Map<Integer, ImageUse> uses = new TreeMap<>();

  /** Only the images below {@code count} are looked at. */
  Recoding(Model model, int count, WebOptimizer options, DiskCache cache) {
    this.model = model;
    this.options = options;
    this.cache = cache;
    BitSet foreign = new BitSet();
    for (int id : model.table(Kind.MATERIAL).ids().toArray()) {
      JsonCursor material = model.field(Kind.MATERIAL, id);
      for (JsonCursor map : Maps.of(material)) {
        model
            .texture(map.get("index").natural())
            .filter(texture -> texture.image() < count)
            .ifPresent(texture -> {
              uses.merge(texture.image(), ImageUse.of(material, map, texture), ImageUse::and);
              if (Maps.isForeign(map)) {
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

  Model apply(Consumer<String> caution, Progress progress) {
    List<Job> jobs = plan(caution);
    List<Outcome> outcomes = Workers.map(jobs, this::run, progress);
    ModelEditor out = model.edit();
    BitSet changed = new BitSet();
    int scaled = 0;
    for (int i = 0; i < jobs.size(); i++) {
      Job job = jobs.get(i);
      Outcome outcome = outcomes.get(i);
      if (!outcome.caution().isEmpty()) {
        caution.accept(outcome.caution());
      } else if (!outcome.bytes().equals(job.bytes())) {
        JsonObject json = model.table(Kind.IMAGE).get(job.image()).json();
        out.set(Kind.IMAGE, job.image(), new Entry(json, outcome.bytes()));
        changed.set(job.image());
        scaled += job.from().equals(job.to()) ? 0 : 1;
      }
    }
    if (scaled > 0) {
      caution.accept(
          "%s scaled down to %,d pixels."
              .formatted(
                  scaled == 1 ? "1 image is" : "%,d images are".formatted(scaled),
                  options.largestTexture()));
    }
    model.table(Kind.TEXTURE).ids().forEach(id -> dropOtherForms(id, changed, out));
    return out.build();
  }

  /** A page would take a texture's WebP, say, over the image that has just been made for it. */
  private void dropOtherForms(int id, BitSet changed, ModelEditor out) {
    int image = model.texture(id).map(Texture::image).orElse(-1);
    if (image >= 0 && changed.get(image)) {
      JsonObject bare =
          References.renumber(
              Kind.TEXTURE,
              model.table(Kind.TEXTURE).get(id).json(),
              (kind, at) -> kind == Kind.IMAGE ? -1 : at);
      out.set(
          Kind.TEXTURE, id, new Entry(bare.update("extensions", all -> all).with("source", image)));
    }
  }

  private List<Job> plan(Consumer<String> caution) {
    List<Job> jobs = new ArrayList<>();
    uses.forEach((image, use) -> {
      Blob bytes = model.image(image).bytes();
      try {
        if (bytes != null) {
          Size size = Images.size(bytes);
          Size wanted = Encoder.within(size, options.largestTexture());
          ImageFormat format = Encoder.format(options.codec(), use, Encoder.formatLike(bytes));
          jobs.add(new Job(image, bytes, use, size, wanted, format));
        }
      } catch (Refusal e) {
        caution.accept(leftAlone(image, e));
      }
    });
    if (options.codec() == TextureCodec.AUTO) {
      jobs.sort(Comparator.comparingLong(Job::memory).reversed());
      long memory =
          jobs.stream()
              .filter(job -> job.format() != ImageFormat.KTX2)
              .mapToLong(Job::memory)
              .sum();
      for (int i = 0; i < jobs.size() && memory > Encoder.LIGHT; i++) {
        Job job = jobs.get(i);
        if (job.format() != ImageFormat.KTX2 && !job.use().exact()) {
          memory -= job.memory();
          jobs.set(i, job.asKtx2());
        }
      }
    }
    jobs.removeIf(this::isDone);
    return jobs;
  }

  private boolean isDone(Job job) {
    return job.canStay()
        && switch (job.format()) {
          case KTX2 -> Images.isBasis(job.bytes());
          case JPEG -> options.codec() != TextureCodec.JPEG || job.source() == ImageFormat.JPEG;
          // A browser reads no DDS.
          default -> job.source() != ImageFormat.DDS;
        };
  }

  private Outcome run(Job job) {
    try {
      boolean ktx2 = job.format() == ImageFormat.KTX2;
      Size size = ktx2 ? new Size(blocks(job.to().width()), blocks(job.to().height())) : job.to();
      String name = Encoder.nameOf(Stream.of(job.bytes()), size, job.use(), job.format());
      Blob bytes = cache.find(name, () -> job.encode(size));
      // Flat colours are smaller as the PNG that they were, and better.
      boolean pointless =
          !ktx2
              && job.canStay()
              && (job.source().isUniversal() || job.source() == ImageFormat.WEBP)
              && (bytes.size() >= job.bytes().size()
                  || ImageFormat.of(bytes).orElseThrow() != job.format());
      return new Outcome(pointless ? job.bytes() : bytes, "");
    } catch (Refusal e) {
      return new Outcome(job.bytes(), leftAlone(job.image(), e));
    }
  }

  /** Rounds a side to whole blocks: up, unless that passes the limit. */
  private int blocks(int side) {
    int up = Math.ceilDiv(side, 4) * 4;
    return options.largestTexture() > 0 && up > options.largestTexture() ? Math.max(up - 4, 4) : up;
  }

  private String leftAlone(int image, Refusal why) {
    return "%s stays as it is: %s".formatted(model.image(image).description(), why.getMessage());
  }
}
