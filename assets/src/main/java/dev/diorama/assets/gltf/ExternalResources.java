package dev.diorama.assets.gltf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.json.JsonCursor;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads the buffers and images that one model names, as far as it is allowed to. */
final class ExternalResources {
  private static final Set<String> BUFFER_SUFFIXES = Set.of("bin", "glbin", "glbuf");

  private final Path model;
  private final ReadAccess access;
  private final List<FileSearch> searches = new ArrayList<>();
  private final List<Path> allowedFolders = new ArrayList<>();
  private final Map<Path, Blob> loaded = new HashMap<>();

  ExternalResources(Path model, ReadAccess access) throws IOException {
    this.model = model;
    this.access = access;
    // If the model is a link, its files may lie beside the link or beside its target.
    Set<Path> folders = new LinkedHashSet<>();
    for (Path file :
        List.of(model.toAbsolutePath(), AtomicFile.followLinks(model.toAbsolutePath()))) {
      folders.add(file.resolveSibling(".").toRealPath());
    }
    for (Path folder : folders) {
      searches.add(new FileSearch(folder));
      allowedFolders.addAll(access.placesFor(folder));
    }
  }

  /** Every file that has been read. */
  Set<Path> files() {
    return loaded.keySet();
  }

  static boolean isEmbedded(String uri) {
    return uri.regionMatches(true, 0, "data:", 0, 5);
  }

  static Blob embedded(JsonCursor uri) {
    String text = uri.text();
    int comma = text.indexOf(',');
    try {
      String data = URLDecoder.decode(text.substring(comma + 1).replace("+", "%2B"), ISO_8859_1);
      return Blob.of(
          text.startsWith(";base64", comma - ";base64".length())
              ? Base64.getMimeDecoder().decode(data)
              : data.getBytes(ISO_8859_1));
    } catch (IllegalArgumentException _) {
      throw uri.refusal("which is not well encoded");
    }
  }

  Blob buffer(JsonCursor uri) {
    if (isEmbedded(uri.text())) {
      return embedded(uri);
    }
    Path file = locate(uri).orElseThrow(() -> uri.refusal("and there is no such file"));
    if (!BUFFER_SUFFIXES.contains(FileNames.suffix(file))) {
      throw uri.refusal("but a buffer must be a .bin, .glbin or .glbuf file");
    }
    permit(file, uri);
    Blob bytes = load(file);
    FileSignature.unfetched(bytes)
        .ifPresent(problem -> {
          throw uri.refusal(problem);
        });
    return bytes;
  }

  /** The file that a URI means, with links resolved, whether or not it may be read. */
  Optional<Path> locate(JsonCursor uri) {
    String text = uri.text();
    Optional<Path> found =
        Refusal.saidOf(
            uri, () -> searches.stream().flatMap(search -> search.find(text).stream()).findFirst());
    try {
      return found.isEmpty() ? found : Optional.of(found.get().toRealPath());
    } catch (IOException e) {
      throw Refusal.cannot("read", found.get(), e).in(uri);
    }
  }

  /** The first bytes of a file, which are enough to tell its format. */
  Blob header(Path file, JsonCursor uri) throws IOException {
    permit(file, uri);
    try (InputStream in = Files.newInputStream(file)) {
      return Blob.of(in.readNBytes(ImageFormat.HEADER_BYTES));
    }
  }

  private void permit(Path file, JsonCursor uri) {
    if (allowedFolders.stream().noneMatch(file::startsWith)) {
      try {
        access.permit().accept(model, file);
      } catch (Refusal e) {
        throw e.in(uri);
      }
      allowedFolders.add(file.resolveSibling(".").normalize());
    }
  }

  /** For a file whose {@link #header} has been seen. */
  Blob load(Path file) {
    return loaded.computeIfAbsent(file, access.loader());
  }
}
