package dev.diorama.assets.gltf;

import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.References;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Reads the entries that stand for {@linkplain Kind#FILES files}, such as images and sounds, with
 * their bytes. One that cannot be had is left without, and warned of.
 */
final class FileEntriesReader {
  private final ExternalResources resources;
  private final Consumer<String> warn;
  private final Map<Integer, Path> imagePaths = new HashMap<>();
  private final BitSet views = new BitSet();

  FileEntriesReader(ExternalResources resources, Consumer<String> warn) {
    this.resources = resources;
    this.warn = warn;
  }

  /** By image id, where the images that were not embedded were found. */
  Map<Integer, Path> imagePaths() {
    return imagePaths;
  }

  void read(JsonCursor root, ModelEditor into) {
    Model before = into.build();
    for (Kind kind : Kind.FILES) {
      kind.in(root).elements().forEach(entry -> into.add(kind, read(kind, entry, before)));
    }
    // A file's bytes are to be held once, so that none stay behind when it is unloaded.
    for (JsonCursor accessor : Kind.ACCESSOR.in(root).elements()) {
      References.check(Kind.ACCESSOR, accessor, before);
      References.forEach(Kind.ACCESSOR, accessor.object(), (_, view) -> views.clear(view));
    }
    views.stream().forEach(view -> into.set(Kind.VIEW, view, null));
  }

  private Entry read(Kind kind, JsonCursor entry, Model model) {
    JsonObject json = entry.object().without("bufferView");
    JsonCursor uri = entry.get("uri");
    if (!uri.exists() && kind != Kind.IMAGE && !entry.get("bufferView").exists()) {
      return new Entry(json);
    }
    if (!uri.exists()) {
      int view = entry.get("bufferView").index(model.size(Kind.VIEW), Kind.VIEW.plural());
      views.set(view);
      return new Entry(json.without("uri"), model.view(view).bytes());
    }
    if (ExternalResources.isEmbedded(uri.text())) {
      String mimeType = uri.text().substring("data:".length()).split("[;,]", 2)[0];
      return new Entry(
          withMimeType(kind, json.without("uri"), mimeType), ExternalResources.embedded(uri));
    }
    return load(
        kind, json.with("uri", FileSearch.portable(uri.text())), uri, (Integer) entry.step());
  }

  /** An image's type shows in its bytes. Any other's must be noted, for when it is embedded. */
  private static JsonObject withMimeType(Kind kind, JsonObject json, String mimeType) {
    return kind == Kind.IMAGE || json.has("mimeType") ? json : json.with("mimeType", mimeType);
  }

  private Entry load(Kind kind, JsonObject json, JsonCursor uri, int id) {
    Path file = resources.locate(uri).orElse(null);
    if (file == null) {
      return missing(json, uri, "and there is no such file");
    }
    MediaType type = MediaType.of(file).orElse(null);
    if (kind != Kind.IMAGE && type == null) {
      return missing(json, uri, "which is not named as a sound or a light profile is");
    }
    Optional<String> problem =
        resources.inspect(
            file,
            uri,
            "an image",
            header -> kind != Kind.IMAGE || ImageFormat.of(header).isPresent());
    if (problem.isPresent()) {
      return missing(json, uri, problem.get());
    }
    if (kind == Kind.IMAGE) {
      imagePaths.put(id, file);
      return new Entry(json, resources.volume().read(file));
    }
    return new Entry(
        withMimeType(kind, json, Objects.requireNonNull(type).mimeType()), resources.load(file));
  }

  private Entry missing(JsonObject json, JsonCursor uri, String problem) {
    warn.accept(ExternalResources.warning(uri, problem));
    return new Entry(json);
  }
}
