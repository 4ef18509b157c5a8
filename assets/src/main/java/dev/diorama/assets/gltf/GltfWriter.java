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
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;

/** Writes a model as it is, ids as indices. Only buffer views may have vacant rows. */
public final class GltfWriter {
  private static final long MAX_GLB_BYTES = 0xFFFF_FFFFL;

  /** Puts an image's bytes somewhere, and returns its JSON with that place in it. */
  @FunctionalInterface
  private interface ImageStore {
    JsonObject put(int id, JsonObject json, Blob bytes);
  }

  private final Model model;
  private final Packing packing;
  private final Progress progress;

  private GltfWriter(Model model, Progress progress) {
    this.model = TextureSources.fit(model);
    this.packing = new Packing(model.table(Kind.VIEW));
    this.progress = progress;
  }

  /** One binary file. */
  public static void writeGlb(Model model, Path file, Progress progress) {
    GltfWriter writer = new GltfWriter(model, progress);
    List<Json> images =
        writer.images((_, json, bytes) -> json.with("bufferView", writer.packing.add(bytes)));
    JsonObject root = writer.root(images, JsonObject.EMPTY);
    AtomicFile.writeChannel(file, channel -> writer.writeChunks(root, channel, file));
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
          Packing packing = writer.packing;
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
    root = root.with("buffers", packing.length() == 0 ? null : new Json.Array(List.of(buffer)));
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
    long jsonEnd = channel.position();
    for (; Glb.padding(jsonEnd) > 0; jsonEnd++) {
      out.write(' ');
    }
    long binary = packing.length();
    long end = jsonEnd + (binary == 0 ? 0 : Glb.CHUNK_HEADER_BYTES + binary);
    if (end > MAX_GLB_BYTES) {
      throw new Refusal(
          "%s would be over 4 GiB, the limit of a .glb. Export a .gltf.".formatted(file));
    }
    if (binary > 0) {
      out.write(Glb.words((int) binary, Glb.BIN).array());
      packing.writeTo(out);
    }
    out.flush();
    channel.position(0);
    out.write(Glb.header(end, jsonEnd - jsonStart).array());
    out.flush();
  }
}
