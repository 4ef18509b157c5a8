package dev.diorama.editor.project;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Retention;
import dev.diorama.editor.feature.library.Outcome;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * One editor's unsaved work on disk: a project without its blobs, and packs of blobs that are each
 * written once. The editor holds a system lock on it, so a folder without one was left by a crash.
 */
final class RecoveryFolder {
  static final String SCENE = "scene.zip";
  private static final String LOCK = "lock";

  /** Closing any channel to a file drops the process's lock on it, so ours are never probed. */
  private static final Set<Path> OURS = ConcurrentHashMap.newKeySet();

  private final Path folder;
  private final FileChannel lock;
  private final Map<Path, Set<String>> packs = new HashMap<>();

  private RecoveryFolder(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  static RecoveryFolder create(UserFolders user) throws IOException {
    Path folder = UserFolders.made(user.recovery()).resolve(UUID.randomUUID().toString());
    Files.createDirectory(folder);
    OURS.add(folder);
    FileChannel lock = FileChannel.open(folder.resolve(LOCK), CREATE, WRITE);
    lock.lock();
    return new RecoveryFolder(folder, lock);
  }

  /** The probe only reads, so that work is offered from a read-only folder too. */
  static boolean isAbandoned(Path folder) {
    if (OURS.contains(folder)) {
      return false;
    }
    try (FileChannel probe = FileChannel.open(folder.resolve(LOCK))) {
      return probe.tryLock(0, Long.MAX_VALUE, true) != null;
    } catch (IOException _) {
      return false;
    }
  }

  /** New blobs go first and old packs last, so the folder is whole at every moment. */
  void write(Document document, ProjectLocation origin) throws IOException {
    ZipContainer stored =
        new ZipContainer(new ProjectWriter(Retention.of(document), folder, RecordKeys.NONE));
    Map<String, Blob> needed = stored.blobs();
    Map<String, Blob> fresh = new LinkedHashMap<>(needed);
    packs.values().forEach(hashes -> hashes.forEach(fresh::remove));
    if (!fresh.isEmpty()) {
      Path pack = folder.resolve(UUID.randomUUID() + ".pack");
      ArchiveWriter.write(pack, out -> ZipContainer.writeBlobs(fresh, out, Progress.NONE));
      packs.put(pack, Set.copyOf(fresh.keySet()));
    }
    JsonObject about =
        JsonObject.EMPTY
            .with("name", origin.name())
            .with("file", origin.file() == null ? "" : origin.file().toString())
            .with("fingerprint", origin.fingerprint());
    ArchiveWriter.write(
        folder.resolve(SCENE),
        out -> {
          ZipContainer.writeJson("origin.json", about, out);
          stored.writeText(out);
        });
    for (Path pack : List.copyOf(packs.keySet())) {
      if (Collections.disjoint(needed.keySet(), packs.getOrDefault(pack, Set.of()))) {
        packs.remove(pack);
        Files.deleteIfExists(pack);
      }
    }
  }

  /** The packs stay, for the next edit. */
  void clear() throws IOException {
    Files.deleteIfExists(folder.resolve(SCENE));
  }

  /** Unsaved work stays behind, to be offered again. */
  void close() throws IOException {
    lock.close();
    if (!Files.exists(folder.resolve(SCENE))) {
      delete(folder);
    }
    OURS.remove(folder);
  }

  static ProjectLocation origin(Path folder) {
    return ZipContainer.withArchive(
        List.of(folder.resolve(SCENE)),
        archive -> {
          var about = ZipContainer.readJson("origin", archive);
          String file = about.get("file").text();
          return new ProjectLocation(
              about.get("name").text(),
              file.isEmpty() ? null : Path.of(file),
              about.get("fingerprint").text());
        });
  }

  static Outcome<Document> read(Path folder) {
    List<Path> zips = new ArrayList<>(List.of(folder.resolve(SCENE)));
    list(folder).stream().filter(file -> FileNames.suffix(file).equals("pack")).forEach(zips::add);
    return ZipContainer.withArchive(zips, archive -> ZipContainer.read(archive, folder));
  }

  static void delete(Path folder) throws IOException {
    Files.deleteIfExists(folder.resolve(SCENE));
    for (Path file : list(folder)) {
      Files.deleteIfExists(file);
    }
    Files.deleteIfExists(folder);
  }

  /** Nothing if there is no such folder. */
  static List<Path> list(Path folder) {
    try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
      return files.toList();
    } catch (IOException e) {
      throw Refusal.cannot("read", folder, e);
    }
  }
}
