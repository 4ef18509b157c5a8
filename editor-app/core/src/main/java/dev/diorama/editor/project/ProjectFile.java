package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.image.Image;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.document.Compaction;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.Origins;
import dev.diorama.editor.document.Preset;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.document.Scatters;
import dev.diorama.editor.document.TileGrid;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** The {@code .diorama} format, which docs/project-format.md describes. */
public final class ProjectFile {
  public static final String SUFFIX = "diorama";
  private static final int VERSION = 3;
  private static final String BLOBS = "blobs/";

  private ProjectFile() {}

  public static void write(Document document, Path file, Progress progress) {
    Document compact = Compaction.of(document);
    progress.reached(0.1);
    ArchiveWriter.write(
        file,
        out -> {
          writeStructure(compact, folderOf(file), out);
          writeBlobs(blobs(compact), out, progress.part(0.6, 1));
        });
  }

  public static Document read(Path file) {
    return withArchive(List.of(file), archive -> read(archive, folderOf(file)));
  }

  /** Differs between two projects whenever their content does. */
  static String fingerprint(Path file) {
    return withArchive(List.of(file), Archive::fingerprint);
  }

  /** Refusals name the first file. */
  static <T> T withArchive(List<Path> files, Function<Archive, T> reader) {
    try (Archive archive = new Archive()) {
      for (Path file : files) {
        archive.add(file);
      }
      return reader.apply(archive);
    } catch (Refusal e) {
      throw e.in(files.getFirst());
    } catch (IOException e) {
      throw Refusal.cannot("read", files.getFirst(), e);
    }
  }

  /** Sources are noted with their links resolved, so the paths to them start from a real folder. */
  static Path folderOf(Path file) {
    try {
      return file.toAbsolutePath().resolveSibling(".").toRealPath();
    } catch (IOException e) {
      throw Refusal.cannot("find the folder of", file, e);
    }
  }

  /** By hash, all the bytes that a document holds. */
  static Map<String, Blob> blobs(Document document) {
    Map<String, Blob> blobs = new LinkedHashMap<>();
    for (Kind kind : Kind.TABLES) {
      Table table = document.model().table(kind);
      table
          .ids()
          .mapToObj(id -> table.get(id).bytes())
          .filter(Objects::nonNull)
          .forEach(blob -> blobs.putIfAbsent(blob.hash(), blob));
    }
    Optional.ofNullable(document.library().panorama())
        .map(Image::bytes)
        .ifPresent(blob -> blobs.putIfAbsent(blob.hash(), blob));
    return blobs;
  }

  static void writeBlobs(Map<String, Blob> blobs, ArchiveWriter out, Progress progress)
      throws IOException {
    int done = 0;
    for (var blob : blobs.entrySet()) {
      out.store(BLOBS + blob.getKey(), blob.getValue());
      progress.reached(++done / (double) blobs.size());
    }
  }

  /** Writes all of a compacted document but its blobs. */
  static void writeStructure(Document document, Path folder, ArchiveWriter out) throws IOException {
    int size = document.nodes().size();
    writeJson(
        "manifest.json",
        JsonObject.EMPTY
            .with("format", SUFFIX)
            .with("version", VERSION)
            .with("nodes", size)
            .with("shownScene", document.scene())
            .with("serial", document.serial())
            .with("preferences", document.preferences()),
        out);
    writeJson("model.json", ModelJson.write(document.model()), out);
    writeJson("library.json", new LibraryJson(folder).write(document.library()), out);
    NodeColumns.write(document.nodes(), out);
    NodeColumns.writeInts("flags", size, document.flags()::get, out);
    writeOrigins("", document.origins(), size, out);
    writeOrigins("prefab-", document.prefabs(), size, out);
    NodeColumns.writeInts("scatter-key", size, document.scatters().keys()::get, out);
    List<Json> scatters = new ArrayList<>();
    Column<Scatter> recipes = document.scatters().recipes();
    recipes.forEachRow(root ->
        scatters.add(
            ScatterJson.write(Objects.requireNonNull(recipes.get(root))).with("node", root)));
    writeJson("scatters.json", new Json.Array(scatters), out);
    Map<Look, Integer> looks = new LinkedHashMap<>();
    NodeColumns.writeInts(
        "look",
        size,
        node ->
            document.look(node).isPlain()
                ? -1
                : looks.computeIfAbsent(document.look(node), _ -> looks.size()),
        out);
    writeJson("looks.json", Json.array(looks.keySet().stream().map(LookJson::write)), out);
  }

  private static void writeOrigins(String prefix, Origins origins, int size, ArchiveWriter out)
      throws IOException {
    NodeColumns.writeInts(prefix + "placement", size, origins::placement, out);
    NodeColumns.writeInts(prefix + "original", size, origins::original, out);
  }

  static void writeJson(String name, Json json, ArchiveWriter out) throws IOException {
    out.compress(name, stream -> JsonText.write(stream, json));
  }

  static JsonCursor readJson(String name, Archive in) {
    Blob text = in.read(name + ".json");
    try {
      return JsonCursor.of(name, JsonText.parse(text));
    } catch (Refusal e) {
      throw e.in(name + ".json");
    }
  }

  static Document read(Archive in, Path folder) {
    JsonCursor manifest = readJson("manifest", in);
    if (!manifest.get("format").text().equals(SUFFIX)) {
      throw manifest.get("format").mustBe('"' + SUFFIX + '"');
    }
    int version = manifest.get("version").natural();
    if (version < 1 || version > VERSION) {
      throw new Refusal(
          "it has format version %d, and this Diorama reads versions 1 to %d. Open it with a newer one."
              .formatted(version, VERSION));
    }
    int size = manifest.get("nodes").natural();
    Nodes.checkSize(size);
    Map<String, Blob> blobs = new HashMap<>();
    Function<String, Blob> byHash = hash -> blobs.computeIfAbsent(BLOBS + hash, in::read);
    Model model =
        ModelJson.read(readJson("model", in), NodeColumns.read(in, size, version), byHash);
    Document document =
        new Document(
            model,
            NodeColumns.readInts(in, "flags", size, IntColumn.ZEROS, 0, Flag.LIMIT),
            readLooks(in, model),
            readOrigins("", in, size),
            readOrigins("prefab-", in, size),
            readScatters(in, model),
            new LibraryJson(folder).read(readJson("library", in), model, byHash),
            manifest.get("shownScene").index(model.scenes().size(), "scenes"),
            manifest.get("serial").natural(),
            manifest.get("preferences").object());
    TileGrid.of(document);
    Preset.all(document);
    checkFlags(document);
    return document;
  }

  private static void checkFlags(Document document) {
    for (int node = 0; node < document.nodes().size(); node++) {
      int parent = document.nodes().parent(node);
      if (parent >= 0
          && (document.isTemplate(node) != document.isTemplate(parent)
              || (document.isDeleted(parent) && !document.isDeleted(node)))) {
        throw new Refusal(
            "nodes/flags[%d] contradicts that of its parent, %d.".formatted(node, parent));
      }
    }
    for (LibraryModel model : document.library().models()) {
      if (!document.isTemplate(model.root()) || document.isDeleted(model.root())) {
        throw new Refusal(
            "the root of %s is %d, which is no template.".formatted(model.name(), model.root()));
      }
    }
  }

  private static Origins readOrigins(String prefix, Archive in, int size) {
    return new Origins(
        NodeColumns.readInts(in, prefix + "placement", size, IntColumn.NONE, -1, size),
        NodeColumns.readInts(in, prefix + "original", size, IntColumn.NONE, -1, size));
  }

  private static Scatters readScatters(Archive in, Model model) {
    int size = model.nodes().size();
    Column.Editor<Scatter> recipes = Column.<Scatter>empty().edit();
    for (JsonCursor recipe : readJson("scatters", in).elements()) {
      recipes.set(recipe.get("node").index(size, "nodes"), new ScatterJson(model).read(recipe));
    }
    return new Scatters(
        recipes.build(),
        NodeColumns.readInts(in, "scatter-key", size, IntColumn.NONE, -1, 1L << 31));
  }

  private static Column<Look> readLooks(Archive in, Model model) {
    List<Look> distinct =
        readJson("looks", in).elements().stream().map(look -> LookJson.read(look, model)).toList();
    IntColumn indices =
        NodeColumns.readInts(in, "look", model.nodes().size(), IntColumn.NONE, -1, distinct.size());
    Column.Editor<Look> looks = Column.<Look>empty().edit();
    indices.forEachChange(IntColumn.NONE, node -> looks.set(node, distinct.get(indices.get(node))));
    return looks.build();
  }
}
