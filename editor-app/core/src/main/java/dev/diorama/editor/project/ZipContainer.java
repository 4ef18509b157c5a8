package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.Zstandard;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonText;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.library.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The {@code .diorama} container: the stored form in one zip, to send. */
final class ZipContainer {
  private static final String BLOBS = "blobs/";
  private static final String TEXT = "scene.dscene";
  private static final String PACKED_TEXT = TEXT + ".zst";
  private static final String RESULTS = "results";

  /** More records than this take too long to deflate. */
  private static final int MAX_DEFLATED = 50_000;

  private final boolean isPacked;
  private final List<Blob> text;
  private final List<Blob> results;
  private final Map<String, Blob> blobs;

  /** Does all but the writing. */
  ZipContainer(StoredForm form) {
    isPacked = form.records() > MAX_DEFLATED;
    text =
        IntStream.range(0, form.chunks())
            .parallel()
            .mapToObj(index ->
                isPacked
                    ? Zstandard.compress(out -> form.writeChunk(index, out))
                    : form.chunk(index))
            .toList();
    results = form.results(false);
    blobs = form.blobs();
  }

  Map<String, Blob> blobs() {
    return blobs;
  }

  void write(Path file, Progress progress) {
    ArchiveWriter.write(
        file,
        out -> {
          writeText(out);
          writeBlobs(blobs, out, progress);
        });
  }

  /** All but the blobs. */
  void writeText(ArchiveWriter out) throws IOException {
    writeJson("manifest.json", ProjectText.header(), out);
    if (isPacked) {
      out.store(PACKED_TEXT, text);
    } else {
      out.compress(TEXT, text);
    }
    if (!results.isEmpty()) {
      out.compress(RESULTS, results);
    }
  }

  static void writeBlobs(Map<String, Blob> blobs, ArchiveWriter out, Progress progress)
      throws IOException {
    int done = 0;
    for (var blob : blobs.entrySet()) {
      out.store(BLOBS + blob.getKey(), List.of(blob.getValue()));
      progress.reached(++done / (double) blobs.size());
    }
  }

  static void writeJson(String name, Json json, ArchiveWriter out) throws IOException {
    out.compress(name, List.of(Blob.of(JsonText.write(json))));
  }

  static JsonCursor readJson(String name, Archive in) {
    Blob text = in.read(name + ".json");
    return Refusal.withContext(name + ".json", () -> JsonCursor.of(name, JsonText.parse(text)));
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

  static boolean isLegacy(Archive in) {
    return ProjectText.version(readJson("manifest", in)) < ProjectText.VERSION;
  }

  static Outcome<Document> read(Archive in, Path folder) {
    return isLegacy(in)
        ? LegacyProject.read(in, readJson("manifest", in), folder, blobs(in))
        : ProjectReader.read(parts(in), folder);
  }

  /** They can be read for as long as the archive is open. */
  static StoredParts parts(Archive in) {
    boolean isPacked = in.has(PACKED_TEXT);
    return new StoredParts(
        new StoredText(in.read(isPacked ? PACKED_TEXT : TEXT), isPacked),
        in.has(RESULTS) ? in.read(RESULTS) : Blob.of(""),
        blobs(in));
  }

  private static Function<String, Blob> blobs(Archive in) {
    return StoredParts.cached(hash -> in.read(BLOBS + hash));
  }
}
