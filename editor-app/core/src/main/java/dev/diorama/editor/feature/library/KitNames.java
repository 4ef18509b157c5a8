package dev.diorama.editor.feature.library;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.volume.Volumes;
import dev.diorama.editor.document.Library;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The category that an imported folder's models go under. */
final class KitNames {
  /** Folders that are named after a format, and say nothing of the kit. */
  private static final Pattern GENERIC =
      Pattern.compile(
          "(?i)(gltf|glb|fbx|obj|dae|collada|ply|stl|unity|unreal|models?|meshes|assets?|exports?|format|files|[ _()-])+");

  private KitNames() {}

  /**
   * Identifies a model across its formats: its path without generic folders and without its suffix.
   */
  static String identity(Path file) {
    Stream<String> folders =
        IntStream.range(0, file.getNameCount() - 1)
            .mapToObj(step -> file.getName(step).toString())
            .filter(name -> !GENERIC.matcher(name).matches());
    return FileNames.folded(
        Stream.concat(folders, Stream.of(SourceFiles.name(file))).collect(Collectors.joining("/")));
  }

  /**
   * The name of the nearest folder that is not generic, with as many parent folders as it takes to
   * tell it from other kits.
   *
   * @param pending the categories of the files that are being imported with it
   */
  static String of(Path folder, Library library, Map<Path, String> pending) {
    Map<Path, String> known = new HashMap<>(pending);
    library.models().stream()
        .filter(model -> !model.sources().isEmpty())
        .forEach(model -> known.put(model.sources().getFirst().file(), model.category()));
    Path kit = folder;
    while (kit.getNameCount() > 1 && GENERIC.matcher(FileNames.name(kit)).matches()) {
      kit = Objects.requireNonNull(kit.getParent());
    }
    String name = Volumes.isZip(kit) ? FileNames.stem(kit) : FileNames.name(kit);
    for (Path above = kit.getParent();
        above != null && above.getNameCount() > 0 && isTaken(name, kit, known);
        above = above.getParent()) {
      name = FileNames.name(above) + "/" + name;
    }
    return name;
  }

  private static boolean isTaken(String name, Path kit, Map<Path, String> known) {
    return known.entrySet().stream()
        .anyMatch(each ->
            !each.getKey().startsWith(kit) && (each.getValue() + "/").startsWith(name + "/"));
  }
}
