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
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.Table;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * Writes a model as it is, ids as indices. Only buffer views may have vacant rows. It refuses to
 * write a file that is past a limit of {@link GltfReader}.
 */
public final class GltfWriter {
  /**
   * Puts the bytes of an image or another file somewhere, and returns its JSON with that place in
   * it.
   */
  @FunctionalInterface
  private interface FileStore {
    JsonObject put(Kind kind, int id, JsonObject json, Blob bytes);
  }

  private final Model model;
  private final BufferLayout layout;
  private final Progress progress;

  private GltfWriter(Model model, Progress progress) {
    ModelEditor editor = TextureSources.fit(model).edit();
    NodeLods.makeAbsolute(editor);
    FileClaims.removeStaleMetadata(editor);
    this.model = editor.build();
    this.layout = new BufferLayout(model);
    this.progress = progress;
  }

  /** One binary file. */
  public static void writeGlb(Model model, Path file, Progress progress) {
    Binary glb = new GltfWriter(model, progress).new Binary();
    glb.checkLimits(0, file);
    AtomicFile.writeChannel(file, channel -> glb.writeTo(channel, file));
  }

  /** The same file, for those who need its size first or have no channel to go back in. */
  public static Binary glb(Model model) {
    return new GltfWriter(model, Progress.NONE).new Binary();
  }

  /** A {@code .glb} that is yet to be written. */
  public final class Binary {
    private final JsonObject root;
    private final List<BufferLayout.PackedBuffer> buffers;
    private long measuredJson = -1;

    private Binary() {
      Map<Kind, List<Json>> files =
          storeFiles((_, _, json, bytes) -> json.with("bufferView", layout.add(bytes)));
      buffers = layout.buffers(Long.MAX_VALUE);
      root = root(files, buffers, _ -> JsonObject.EMPTY);
    }

    public long size() {
      return size(jsonBytes());
    }

    /** Refuses one that is too large, under this name. */
    public void checkSize(Path file) {
      checkLimits(jsonBytes(), file);
    }

    public void writeTo(OutputStream out) throws IOException {
      out.write(header(jsonBytes()));
      writeJson(root, out, _ -> {});
      writeAfterJson(jsonBytes(), out);
    }

    private long jsonBytes() {
      if (measuredJson < 0) {
        try {
          measuredJson = writeJson(root, OutputStream.nullOutputStream(), _ -> {});
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      return measuredJson;
    }

    /** Writes the JSON only once, and goes back for the header. */
    private void writeTo(FileChannel channel, Path file) throws IOException {
      channel.position(Glb.HEADER_BYTES + Glb.CHUNK_HEADER_BYTES);
      OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 18);
      long jsonBytes = writeJson(root, out, written -> checkFileSize(size(written), file));
      writeAfterJson(jsonBytes, out);
      out.flush();
      channel.position(0);
      out.write(header(jsonBytes));
      out.flush();
    }

    /** The spaces after the JSON, which align the binary chunk. */
    private long padding(long jsonBytes) {
      long end = Glb.HEADER_BYTES + Glb.CHUNK_HEADER_BYTES + jsonBytes;
      return layout.padded(end) - end;
    }

    private byte[] header(long jsonBytes) {
      return Glb.header(size(jsonBytes), jsonBytes + padding(jsonBytes)).array();
    }

    private void writeAfterJson(long jsonBytes, OutputStream out) throws IOException {
      for (int i = 0; i < padding(jsonBytes); i++) {
        out.write(' ');
      }
      for (BufferLayout.PackedBuffer buffer : buffers) {
        out.write(Glb.words((int) buffer.length(), Glb.BIN).array());
        buffer.writeTo(out);
      }
    }

    private long size(long jsonBytes) {
      return Glb.HEADER_BYTES
          + Glb.CHUNK_HEADER_BYTES
          + jsonBytes
          + padding(jsonBytes)
          + (buffers.isEmpty() ? 0 : Glb.CHUNK_HEADER_BYTES + buffers.getFirst().length());
    }

    private void checkLimits(long jsonBytes, Path file) {
      checkFileSize(size(jsonBytes), file);
      checkExpandedSize(file);
    }

    private static void checkFileSize(long size, Path file) {
      if (size > Blob.MAX_SIZE) {
        throw new Refusal(
            "%s would be over 2 GiB, the most that Diorama reads. Export a .gltf, which spreads its data over several files."
                .formatted(file));
      }
    }
  }

  /** A text file, with its buffers and its images beside it. */
  public static void writeGltf(Model model, Path file, Progress progress) {
    writeGltf(model, file, Blob.MAX_SIZE, progress);
  }

  static void writeGltf(Model model, Path file, long maxFileSize, Progress progress) {
    GltfWriter writer = new GltfWriter(model, progress);
    writer.checkExpandedSize(file);
    SideFiles.write(
        file,
        sideFiles -> {
          Map<Kind, List<Json>> files =
              writer.storeFiles((kind, id, json, bytes) -> {
                boolean image = kind == Kind.IMAGE;
                String suffix =
                    image
                        ? ImageFormat.of(bytes).orElse(ImageFormat.PNG).suffixes().getFirst()
                        : MediaType.of(json.text("mimeType")).suffix();
                String hint =
                    FileNames.stem(image ? writer.model.image(id).name() : json.text("name"));
                return json.with("uri", sideFiles.add(hint, suffix, bytes));
              });
          JsonObject root =
              writer.root(
                  files,
                  writer.layout.buffers(maxFileSize),
                  buffer ->
                      JsonObject.EMPTY.with(
                          "uri", sideFiles.add(FileNames.stem(file), "bin", buffer::writeTo)));
          return out ->
              writer.writeJson(
                  root,
                  out,
                  written -> {
                    if (written > maxFileSize) {
                      throw new Refusal(
                          "The JSON of %s would be over 2 GiB, the most that Diorama reads. Export with instancing, or in parts."
                              .formatted(file));
                    }
                  });
        });
  }

  /** A reader unpacks compressed views, and makes a node of each GPU instance. */
  private void checkExpandedSize(Path file) {
    if (layout.unpackedLength() > DecompressionBudget.MAX_BYTES) {
      throw new Refusal(
          "The geometry of %s would unpack to over 4 GiB, the most that Diorama reads. Export it in parts."
              .formatted(file));
    }
    long[] nodes = {model.nodes().size()};
    model.nodes().rests().forEachRow(node -> nodes[0] += GpuInstancing.count(model, node));
    if (nodes[0] > Nodes.MAX_SIZE) {
      throw new Refusal(
          "%s would have over %,d nodes and instances, the most that Diorama reads. Export it in parts."
              .formatted(file, Nodes.MAX_SIZE));
    }
  }

  private Map<Kind, List<Json>> storeFiles(FileStore store) {
    Map<Kind, List<Json>> lists = new EnumMap<>(Kind.class);
    for (Kind kind : Kind.FILES) {
      List<Json> list = new ArrayList<>();
      for (int id = 0; id < model.size(kind); id++) {
        Entry file = model.table(kind).get(id);
        Blob bytes = file.bytes();
        JsonObject json = file.json().without("uri");
        list.add(
            bytes == null
                ? file.json()
                : store.put(
                    kind, id, kind == Kind.IMAGE ? withMimeType(json, bytes) : json, bytes));
      }
      lists.put(kind, list);
    }
    return lists;
  }

  /** The bytes decide the type: a PNG may have been named {@code .jpg}. */
  private static JsonObject withMimeType(JsonObject image, Blob bytes) {
    Optional<String> declared = Optional.of(image.text("mimeType")).filter(type -> !type.isEmpty());
    String type =
        ImageFormat.of(bytes)
            .map(ImageFormat::mimeType)
            .or(() -> declared)
            .orElse(ImageFormat.PNG.mimeType());
    return image.with("mimeType", type);
  }

  /**
   * Everything but the nodes and the scenes. {@code store} returns the members that locate a
   * buffer.
   */
  private JsonObject root(
      Map<Kind, List<Json>> files,
      List<BufferLayout.PackedBuffer> buffers,
      Function<BufferLayout.PackedBuffer, JsonObject> store) {
    JsonObject asset =
        model.root().object("asset").with("version", "2.0").with("generator", "Diorama");
    JsonObject root = JsonObject.EMPTY.with("asset", asset).filledFrom(model.root());
    for (Kind kind : Kind.TABLES) {
      Table table = model.table(kind);
      List<Json> list =
          kind == Kind.VIEW
              ? layout.views(buffers)
              : files.containsKey(kind)
                  ? files.get(kind)
                  : table.ids().<Json>mapToObj(id -> table.get(id).json()).toList();
      root = root.withAt(kind.path(), list.isEmpty() ? null : new Json.Array(list));
    }
    JsonObject bufferMembers = root.object(RootLists.BUFFER);
    Stream<JsonObject> stored =
        buffers.stream()
            .map(buffer ->
                store.apply(buffer).with("byteLength", buffer.length()).filledFrom(bufferMembers));
    root =
        root.with(
            "buffers",
            buffers.isEmpty()
                ? null
                : Json.array(Stream.concat(stored, layout.fallback().stream())));
    root = root.with("scene", model.scene() < 0 ? null : Json.of(model.scene()));
    SortedSet<String> present = Extensions.present(model);
    present.addAll(root.object("extensions").keys());
    present.addAll(TextureSources.neededBy(model));
    return Extensions.declare(root, present, model);
  }

  /** Returns how many bytes it wrote. {@code check} is given that count as it grows. */
  private long writeJson(JsonObject root, OutputStream stream, LongConsumer check)
      throws IOException {
    CountingStream counted = new CountingStream(stream, check);
    JsonText.write(
        counted,
        JsonText.Nesting.GLTF,
        out -> {
          out.writeStartObject();
          JsonText.writeMembers(root, out);
          NodesWriter nodes = new NodesWriter(out, model.nodes());
          nodes.writeScenes(model.scenes());
          nodes.writeNodes(counted, progress);
          out.writeEndObject();
        });
    return counted.count();
  }
}
