package dev.diorama.editor.project;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What the editor remembers between runs. Each change reads the file again, so two editors do not
 * undo each other's. A file that is missing or damaged counts as empty.
 */
public final class Settings {
  private static final String RECENT = "recent";
  private static final int MAX_RECENT = 10;

  private final Path folder;
  private final Path file;

  public Settings(UserFolders user) {
    this(user.config(), "settings.json");
  }

  private Settings(Path folder, String name) {
    this.folder = folder;
    this.file = folder.resolve(name);
  }

  /** What this user's editor remembers of one project, in a file of its own in that folder. */
  public static Settings about(Path project, Path folder) {
    return new Settings(folder, Blob.of(project.toString()).hash() + ".json");
  }

  /** Moves a damaged file out of the way of the next change, and returns what to tell the user. */
  public Optional<String> setAsideIfDamaged() {
    try {
      if (Files.exists(file)) {
        parse();
      }
      return Optional.empty();
    } catch (Refusal damage) {
      String advice;
      try {
        Path aside = folder.resolve(FileNames.name(file) + ".damaged");
        Files.move(file, aside, StandardCopyOption.REPLACE_EXISTING);
        advice =
            "To get yours back, mend %s and rename it %s.".formatted(aside, FileNames.name(file));
      } catch (IOException _) {
        advice = "Mend or delete %s.".formatted(file);
      }
      return Optional.of(
          "The settings file is damaged, so the defaults apply. %s%n%s"
              .formatted(advice, damage.in(FileNames.name(file)).getMessage()));
    }
  }

  /** Empty if it was never set. */
  public String get(String key) {
    return read().text(key);
  }

  /** Refuses if the file cannot be written. */
  public void set(String key, String value) {
    change(all -> all.with(key, value));
  }

  /** The files that were opened or saved, the latest first. Some may be gone. */
  public List<Path> recent() {
    return paths(RECENT);
  }

  public void addRecent(Path opened) {
    Stream<Path> all =
        Stream.concat(Stream.of(opened.toAbsolutePath().normalize()), recent().stream());
    setPaths(RECENT, all.distinct().limit(MAX_RECENT));
  }

  public List<Path> paths(String key) {
    List<Json> items = read().get(key) instanceof Json.Array array ? array.items() : List.of();
    return items.stream()
        .flatMap(item -> item instanceof Json.Text(String path) ? pathOf(path) : Stream.empty())
        .toList();
  }

  public void setPaths(String key, Stream<Path> paths) {
    change(all -> all.with(key, Json.array(paths.map(path -> Json.of(path.toString())))));
  }

  /** One that was noted under another locale may have no name in this one. */
  private static Stream<Path> pathOf(String text) {
    try {
      return Stream.of(Path.of(text));
    } catch (InvalidPathException _) {
      return Stream.empty();
    }
  }

  private JsonObject parse() {
    if (JsonText.parse(Blob.read(file)) instanceof JsonObject all) {
      return all;
    }
    throw new Refusal("it holds no settings.");
  }

  private JsonObject read() {
    try {
      return parse();
    } catch (Refusal _) {
      return JsonObject.EMPTY;
    }
  }

  private synchronized void change(UnaryOperator<JsonObject> change) {
    JsonObject all = change.apply(read());
    UserFolders.made(folder);
    AtomicFile.write(file, out -> JsonText.write(out, all));
  }
}
