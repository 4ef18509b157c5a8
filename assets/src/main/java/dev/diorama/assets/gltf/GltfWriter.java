package dev.diorama.assets.gltf;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.SideFiles;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Table;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.stream.Stream;

/** Writes a model as it is, ids as indices. Only buffer views may have vacant rows. */
public final class GltfWriter {
  private static final long MAX_GLB_BYTES = 0xFFFF_FFFFL;

  /** Puts an image's bytes somewhere, and returns its JSON with that place in it. */
  @FunctionalInterface
  private interface ImageStore {
    JsonObject put(int id, JsonObject json, Blob bytes);
  }

  private final Model model;
  private final BufferLayout packing;
  private final Progress progress;

  private GltfWriter(Model model, Progress progress) {
    this.model = TextureSources.fit(model);
    this.packing = new BufferLayout(model.table(Kind.VIEW));
    this.progress = progress;
  }

  /** One binary file. */
  public static void writeGlb(Model model, Path file, Progress progress) {
    GltfWriter writer = new GltfWriter(model, progress);
    JsonObject root = writer.binaryRoot();
    AtomicFile.writeChannel(file, channel -> writer.writeChunks(root, channel, file));
  }

  /**
   * The same file, measured first, for those who need its size or have no channel to go back in.
   */
  public static Binary glb(Model model) {
    return new GltfWriter(model, Progress.NONE).new Binary();
  }

  /** A {@code .glb} that is yet to be written. */
  public final class Binary {
    private final JsonObject root = binaryRoot();
    private long jsonBytes;

    private Binary() {
      try {
        writeJson(
            root,
            new OutputStream() {
              @Override
              public void write(int one) {
                jsonBytes++;
              }

              @Override
              public void write(byte[] bytes, int offset, int length) {
                jsonBytes += length;
              }
            });
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    public long size() {
      return glbSize(jsonBytes);
    }

    /** Refuses one that is too large, under this name. */
    public void checkSize(Path file) {
      checkGlbSize(size(), file);
    }

    public void writeTo(OutputStream out) throws IOException {
      out.write(header(jsonBytes));
      writeJson(root, out);
      writeAfterJson(jsonBytes, out);
    }
  }

  private JsonObject binaryRoot() {
    List<Json> images = images((_, json, bytes) -> json.with("bufferView", packing.add(bytes)));
    return root(images, JsonObject.EMPTY);
  }

  /** A text file, with its buffer and its images beside it. */
  public static void writeGltf(Model model, Path file, Progress progress) {
    GltfWriter writer = new GltfWriter(model, progress);
    SideFiles.write(
        file,
        beside -> {
          List<Json> images =
              writer.images((id, json, bytes) -> {
                String suffix = ImageFormat.of(bytes).orElse(ImageFormat.PNG).suffixes().getFirst();
                String hint = FileNames.stem(writer.model.image(id).name());
                return json.with("uri", beside.add(hint, suffix, bytes));
              });
          BufferLayout packing = writer.packing;
          JsonObject place =
              packing.length() == 0
                  ? JsonObject.EMPTY
                  : JsonObject.EMPTY.with(
                      "uri", beside.add(FileNames.stem(file), "bin", packing::writeTo));
          JsonObject root = writer.root(images, place);
          AtomicFile.write(file, out -> writer.writeJson(root, out));
        });
  }

  private List<Json> images(ImageStore store) {
    List<Json> images = new ArrayList<>();
    Table table = model.table(Kind.IMAGE);
    for (int id = 0; id < table.size(); id++) {
      Entry image = table.get(id);
      Blob bytes = image.bytes();
      images.add(bytes == null ? image.json() : store.put(id, typed(image.json(), bytes), bytes));
    }
    return images;
  }

  /** The bytes decide the type: a PNG may have been named {@code .jpg}. */
  private static JsonObject typed(JsonObject image, Blob bytes) {
    Optional<String> declared = Optional.of(image.text("mimeType")).filter(type -> !type.isEmpty());
    String type =
        ImageFormat.of(bytes)
            .map(ImageFormat::mimeType)
            .or(() -> declared)
            .orElse(ImageFormat.PNG.mimeType());
    return image.without("uri").with("mimeType", type);
  }

  /** Everything but the nodes and the scenes. */
  private JsonObject root(List<Json> images, JsonObject bufferPlace) {
    JsonObject asset =
        model.root().object("asset").with("version", "2.0").with("generator", "Diorama");
    JsonObject root = JsonObject.EMPTY.with("asset", asset).filledFrom(model.root());
    for (Kind kind : Kind.TABLES) {
      Table table = model.table(kind);
      List<Json> list =
          switch (kind) {
            case VIEW -> packing.json();
            case IMAGE -> images;
            default -> table.ids().<Json>mapToObj(id -> table.get(id).json()).toList();
          };
      root = RootLists.put(root, kind, list.isEmpty() ? null : new Json.Array(list));
    }
    JsonObject buffer =
        bufferPlace.with("byteLength", packing.length()).filledFrom(root.object(RootLists.BUFFER));
    Json buffers = Json.array(Stream.concat(Stream.of(buffer), packing.fallback().stream()));
    root = root.with("buffers", packing.length() == 0 ? null : buffers);
    root = root.with("scene", model.scene() < 0 ? null : Json.of(model.scene()));
    SortedSet<String> present = Extensions.present(model);
    present.addAll(root.object("extensions").keys());
    present.addAll(TextureSources.neededBy(model));
    return Extensions.declare(root, present);
  }

  private void writeJson(JsonObject root, OutputStream stream) throws IOException {
    JsonText.write(
        stream,
        out -> {
          out.writeStartObject();
          JsonText.writeMembers(root, out);
          NodesWriter nodes = new NodesWriter(out, model.nodes());
          nodes.writeScenes(model.scenes());
          nodes.writeNodes(progress);
          out.writeEndObject();
        });
  }

  private void writeChunks(JsonObject root, FileChannel channel, Path file) throws IOException {
    int jsonStart = Glb.HEADER_BYTES + Glb.CHUNK_HEADER_BYTES;
    channel.position(jsonStart);
    OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 18);
    writeJson(root, out);
    out.flush();
    long jsonBytes = channel.position() - jsonStart;
    checkGlbSize(glbSize(jsonBytes), file);
    writeAfterJson(jsonBytes, out);
    out.flush();
    channel.position(0);
    out.write(header(jsonBytes));
    out.flush();
  }

  private byte[] header(long jsonBytes) {
    return Glb.header(glbSize(jsonBytes), jsonBytes + Glb.padding(jsonBytes)).array();
  }

  private void writeAfterJson(long jsonBytes, OutputStream out) throws IOException {
    for (int i = 0; i < Glb.padding(jsonBytes); i++) {
      out.write(' ');
    }
    if (packing.length() > 0) {
      out.write(Glb.words((int) packing.length(), Glb.BIN).array());
      packing.writeTo(out);
    }
  }

  private long glbSize(long jsonBytes) {
    long binary = packing.length();
    return Glb.HEADER_BYTES
        + Glb.CHUNK_HEADER_BYTES
        + jsonBytes
        + Glb.padding(jsonBytes)
        + (binary == 0 ? 0 : Glb.CHUNK_HEADER_BYTES + binary);
  }

  private static void checkGlbSize(long size, Path file) {
    if (size > MAX_GLB_BYTES) {
      throw new Refusal(
          "%s would be over 4 GiB, the limit of a .glb. Export a .gltf.".formatted(file));
    }
  }
}
