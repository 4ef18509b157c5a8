package dev.diorama.assets.gltf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.volume.FileSignature;
import dev.diorama.assets.volume.Volume;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Reads one model, and the files that it names as far as it is allowed to. For one thread. */
public final class ExternalResources {
  private static final Set<String> BUFFER_SUFFIXES = Set.of("bin", "glbin", "glbuf");

  private final Path model;
  private final ReadAccess access;
  private final Volume volume;
  private final Set<Path> folders = new LinkedHashSet<>();
  private final List<Path> allowedFolders = new ArrayList<>();
  private final Blob content;
  private final Map<Path, Blob> sources = new LinkedHashMap<>();

  public ExternalResources(Path model, ReadAccess access, Volume volume) {
    this.model = model;
    this.access = access;
    this.volume = volume;
    content = load(model);
    try {
      // If the model is a link, its files may lie beside the link or beside its target.
      for (Path file :
          List.of(model.toAbsolutePath(), AtomicFile.followLinks(model.toAbsolutePath()))) {
        folders.add(volume.real(file.resolveSibling(".")));
      }
      for (Path folder : folders) {
        allowedFolders.addAll(
            volume.archive().isPresent()
                ? List.of(volume.archive().get())
                : access.placesFor(folder));
      }
    } catch (IOException e) {
      throw Refusal.cannot("read", model, e);
    }
  }

  public Path model() {
    return model;
  }

  /** The model's own file. */
  public Blob content() {
    return content;
  }

  public Volume volume() {
    return volume;
  }

  /** The model's folder, and its target's if it is a link. */
  public Set<Path> folders() {
    return folders;
  }

  /** See {@link GltfFile#sources}. */
  public Map<Path, Blob> sources() {
    return Collections.unmodifiableMap(sources);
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
  public Optional<Path> locate(JsonCursor uri) {
    String text = uri.text();
    Optional<Path> found =
        Refusal.withContext(
            uri,
            () ->
                folders.stream()
                    .flatMap(folder -> new FileSearch(folder, volume).find(text).stream())
                    .findFirst());
    try {
      return found.isEmpty() ? found : Optional.of(volume.real(found.get()));
    } catch (IOException e) {
      throw Refusal.cannot("read", found.get(), e).in(uri);
    }
  }

  /**
   * Gets leave to read a file, and looks at its first bytes.
   *
   * @param isExpected tests those bytes
   * @return a clause that says why the file will not do, if it will not
   */
  public Optional<String> inspect(
      Path file, JsonCursor uri, String expected, Predicate<Blob> isExpected) {
    permit(file, uri);
    try {
      Blob header = volume.header(file, ImageFormat.HEADER_BYTES);
      return FileSignature.unfetched(header)
          .or(() ->
              isExpected.test(header) ? Optional.empty() : Optional.of("which is not " + expected));
    } catch (IOException _) {
      return Optional.of("which cannot be read");
    }
  }

  /** Whether a file, with links resolved, may be read without asking. */
  public boolean isAllowed(Path file) {
    return allowedFolders.stream().anyMatch(file::startsWith);
  }

  /** The warning for a file that a model has to do without. */
  public static String warning(JsonCursor uri, String problem) {
    return "%s is \"%s\", %s.".formatted(uri, uri.text(), problem);
  }

  private void permit(Path file, JsonCursor uri) {
    if (!isAllowed(file)) {
      try {
        access.permit().accept(model, file);
      } catch (Refusal e) {
        throw e.in(uri);
      }
      allowedFolders.add(file.resolveSibling(".").normalize());
    }
  }

  /**
   * For a file that has been {@linkplain #inspect inspected}, and whose change calls for reading
   * the model again.
   */
  public Blob load(Path file) {
    return sources.computeIfAbsent(file, volume::read);
  }
}
