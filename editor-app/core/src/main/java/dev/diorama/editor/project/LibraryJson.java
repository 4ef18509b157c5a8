package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.image.Image;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.document.GltfPassthrough;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Source;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A project's {@code library.json}. Sources are noted relative to the project's folder. */
final class LibraryJson {
  private final Path folder;

  LibraryJson(Path folder) {
    this.folder = folder;
  }

  JsonObject write(Library library) {
    List<Json> images = new ArrayList<>();
    Column<Source> sources = library.imageSources();
    sources.forEachRow(
        id -> images.add(write(Objects.requireNonNull(sources.get(id))).with("image", id)));
    return JsonObject.EMPTY
        .with("models", Json.array(library.models().stream().map(this::write)))
        .with("imageSources", new Json.Array(images))
        .with("materials", ModelJson.ids(library.materials()))
        .with("opened", Json.array(library.opened().stream().map(LibraryJson::write)))
        .with("panorama", write(library.panorama()));
  }

  private static @Nullable Json write(@Nullable Image panorama) {
    return panorama == null
        ? null
        : JsonObject.EMPTY
            .with("name", panorama.name())
            .with("blob", Objects.requireNonNull(panorama.bytes()).hash());
  }

  private JsonObject write(LibraryModel model) {
    return JsonObject.EMPTY
        .with("id", model.id())
        .with("name", model.name())
        .with("category", model.category())
        .with("prefab", Json.of(model.isPrefab()))
        .with("root", model.root())
        .with("sources", Json.array(model.sources().stream().map(this::write)))
        .with("images", byHash(model.images()))
        .with("materials", byHash(model.materials()))
        .with("file", write(model.baggage()))
        .with(
            "asRead",
            Json.array(
                new TreeMap<>(model.asRead())
                    .entrySet().stream()
                        .map(row ->
                            JsonObject.EMPTY
                                .with("node", row.getKey())
                                .with("gltf", row.getValue()))));
  }

  private static JsonObject byHash(Map<String, Integer> ids) {
    Map<String, Integer> sorted = new TreeMap<>(ids);
    return JsonObject.of(
        List.copyOf(sorted.keySet()),
        sorted.values().stream().map(id -> Json.of((long) id)).toList());
  }

  private JsonObject write(Source source) {
    Path file = source.file();
    // No relative path leads to another drive; such a source is found again by relinking.
    Path relative =
        Objects.equals(folder.getRoot(), file.getRoot())
            ? folder.relativize(file)
            : file.getFileName();
    String path = String.valueOf(relative).replace(file.getFileSystem().getSeparator(), "/");
    return JsonObject.EMPTY.with("path", path).with("hash", source.hash());
  }

  private static JsonObject write(GltfPassthrough baggage) {
    return JsonObject.EMPTY
        .with("gltf", baggage.root())
        .with("spare", write(baggage.spare()))
        .with("pinned", write(baggage.pinned()))
        .with("sceneless", Json.of(baggage.sceneless()));
  }

  private static JsonObject write(Map<Kind, Ids> lists) {
    JsonObject json = JsonObject.EMPTY;
    for (Kind kind : Kind.values()) {
      Ids ids = lists.get(kind);
      json = json.with(kind.plural(), ids == null ? null : ModelJson.ids(ids));
    }
    return json;
  }

  Library read(JsonCursor json, Model model, Function<String, Blob> blobs) {
    JsonCursor panorama = json.get("panorama");
    Column.Editor<Source> images = Column.<Source>empty().edit();
    for (JsonCursor source : json.get("imageSources").elements()) {
      images.set(source.get("image").index(model.size(Kind.IMAGE), "images"), source(source));
    }
    List<GltfPassthrough> opened =
        json.get("opened").elements().stream().map(f -> baggage(f, model)).toList();
    if (opened.isEmpty()) {
      throw json.get("opened").mustBe("a list of at least one");
    }
    return new Library(
        json.get("models").elements().stream().map(each -> model(each, model)).toList(),
        images.build(),
        Ids.of(
            json.get("materials").elements().stream()
                .mapToInt(id -> id.index(model.size(Kind.MATERIAL), "materials"))),
        opened,
        panorama.exists()
            ? new Image(panorama.get("name").text(), "", blobs.apply(panorama.get("blob").text()))
            : null);
  }

  private LibraryModel model(JsonCursor json, Model model) {
    return new LibraryModel(
        json.get("id").natural(),
        json.get("name").text(),
        json.get("category").text(),
        json.get("prefab").isTrue(),
        ModelJson.root(json.get("root"), model.nodes()),
        json.get("sources").elements().stream().map(this::source).toList(),
        byHash(json.get("images"), Kind.IMAGE, model),
        byHash(json.get("materials"), Kind.MATERIAL, model),
        baggage(json.get("file"), model),
        asRead(json.get("asRead"), model));
  }

  private static Map<Integer, JsonObject> asRead(JsonCursor json, Model model) {
    Map<Integer, JsonObject> rows = new HashMap<>();
    for (JsonCursor row : json.elements()) {
      rows.put(row.get("node").index(model.nodes().size(), "nodes"), row.get("gltf").object());
    }
    return Map.copyOf(rows);
  }

  private static Map<String, Integer> byHash(JsonCursor json, Kind kind, Model model) {
    Map<String, Integer> ids = new HashMap<>();
    json.object()
        .forEach((hash, id) ->
            ids.put(hash, new JsonCursor(json, hash, id).index(model.size(kind), kind.plural())));
    return Map.copyOf(ids);
  }

  private Source source(JsonCursor json) {
    try {
      return new Source(
          folder.resolve(json.get("path").text()).normalize(), json.get("hash").text());
    } catch (InvalidPathException _) {
      throw json.get("path").mustBe("a path");
    }
  }

  private static GltfPassthrough baggage(JsonCursor json, Model model) {
    JsonObject root = json.get("gltf").object();
    Extensions.declared(root, Extensions.USED);
    Extensions.declared(root, Extensions.REQUIRED);
    return new GltfPassthrough(
        root,
        lists(json.get("spare"), model),
        lists(json.get("pinned"), model),
        json.get("sceneless").isTrue());
  }

  private static Map<Kind, Ids> lists(JsonCursor json, Model model) {
    Map<Kind, Ids> lists = new EnumMap<>(Kind.class);
    for (Kind kind : Kind.values()) {
      JsonCursor list = json.get(kind.plural());
      if (list.exists()) {
        lists.put(
            kind, Ids.of(list.elements().stream().mapToInt(id -> LookJson.id(id, kind, model))));
      }
    }
    return lists;
  }
}
