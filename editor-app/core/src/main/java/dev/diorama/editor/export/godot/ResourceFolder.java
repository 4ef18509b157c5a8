package dev.diorama.editor.export.godot;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The files that a scene refers to, in a folder beside it. Writing touches only those that have
 * changed, since Godot imports or reloads whatever is newer, and removes those that only the export
 * before had.
 */
final class ResourceFolder {
  /**
   * A file to add.
   *
   * @param hasGenericName whether other files are likely to want its name. It then always gets its
   *     content's hash as a suffix, so that its path does not depend on which was added first
   */
  record NewFile(String name, boolean hasGenericName, String suffix, Blob content) {}

  /** Lists what was written. Godot passes over a hidden file. */
  private static final String MANIFEST = ".diorama-files";

  private static final Pattern OWN_PATH = Pattern.compile("[a-z]+/[\\w-]+\\.[a-z]+");
  private static final int MAX_NAME = 60;

  /** Godot makes no mipmaps of an image until its editor has drawn that in 3D. */
  private static final Blob TEXTURE_IMPORT =
      Blob.of(
          "[remap]\n\nimporter=\"texture\"\ntype=\"CompressedTexture2D\"\n\n[params]\n\nmipmaps/generate=true\n");

  private static final String TEXTURES = "textures";

  private final Map<String, Blob> files = new TreeMap<>();
  private final Map<Blob, String> paths = new HashMap<>();

  /** Some file systems ignore case. */
  private final Set<String> taken = new HashSet<>();

  /** Equal content shares the file that was added first. */
  GodotValue.External add(String type, String folder, NewFile file) {
    String path =
        paths.computeIfAbsent(
            file.content(),
            content -> {
              String plain = "%s/%s.%s".formatted(folder, stem(file.name()), file.suffix());
              String chosen =
                  !file.hasGenericName() && taken.add(plain.toLowerCase(Locale.ROOT))
                      ? plain
                      : "%s/%s-%s.%s"
                          .formatted(
                              folder,
                              stem(file.name()),
                              content.hash().substring(0, 12),
                              file.suffix());
              files.put(chosen, content);
              return chosen;
            });
    return new GodotValue.External(type, path);
  }

  GodotValue.External addResource(
      String type, String folder, String name, Map<String, GodotValue> properties) {
    return add(
        type, folder, new NewFile(name, false, "tres", TextResource.resource(type, properties)));
  }

  GodotValue.External addTexture(String name, String suffix, Blob image) {
    return add("Texture2D", TEXTURES, new NewFile(name, false, suffix, image));
  }

  private static String stem(String name) {
    String safe =
        name.replaceAll("[^\\w-]+", "_")
            .replaceFirst("(?i)^(con|prn|aux|nul|com\\d|lpt\\d)?$", "$1_");
    return safe.substring(0, Math.min(safe.length(), MAX_NAME));
  }

  /** Writes the folder, then its scene, and only then removes what the old scene needed. */
  void write(Path folder, Runnable writeScene, Progress progress) {
    Path manifest = folder.resolve(MANIFEST);
    List<String> before =
        Files.isRegularFile(manifest)
            ? Blob.read(manifest).text().lines().filter(OWN_PATH.asMatchPredicate()).toList()
            : List.of();
    try {
      int done = 0;
      for (Map.Entry<String, Blob> file : files.entrySet()) {
        progress.reached(done++ / (double) files.size());
        Path path = inside(folder, file.getKey());
        Files.createDirectories(path.getParent());
        if (file.getKey().startsWith(TEXTURES)
            && !Files.exists(importSettings(path), LinkOption.NOFOLLOW_LINKS)) {
          writeIfChanged(importSettings(path), TEXTURE_IMPORT);
        }
        writeIfChanged(path, file.getValue());
      }
      writeScene.run();
      Set<String> current = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
      current.addAll(files.keySet());
      for (String stale : before.stream().filter(path -> !current.contains(path)).toList()) {
        Path path = inside(folder, stale);
        Files.deleteIfExists(path);
        Files.deleteIfExists(importSettings(path));
      }
      writeIfChanged(inside(folder, MANIFEST), Blob.of(String.join("\n", files.keySet()) + "\n"));
    } catch (IOException e) {
      throw Refusal.cannotWrite(folder, e);
    }
  }

  private static Path importSettings(Path file) {
    return file.resolveSibling(file.getFileName() + ".import");
  }

  /** The user has agreed to the scene's folder, and not to wherever a link in it leads. */
  private static Path inside(Path folder, String file) {
    Path path = folder.resolve(file);
    for (Path step = path; step != null && step.startsWith(folder); step = step.getParent()) {
      if (Files.isSymbolicLink(step)) {
        throw new Refusal(
            "%s is a link, and a scene's files are not written through one.".formatted(step));
      }
    }
    return path;
  }

  static void writeIfChanged(Path file, Blob content) {
    if (!Files.isRegularFile(file) || !Blob.read(file).equals(content)) {
      AtomicFile.write(file, content::writeTo);
    }
  }
}
