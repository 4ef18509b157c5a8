package dev.diorama.editor.project;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.diagnostics.ErrorReporter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Watches source files, and sleeps between changes. Any thread may call it; the listeners run on
 * its own.
 */
public final class SourceWatcher implements AutoCloseable {
  /** How long files must have been left alone before they are read. */
  private static final long QUIET_MS = 150;

  /** How long a file may stay unreadable, as if half written, before the user hears of it. */
  private static final long PATIENCE_MS = 5000;

  private final Function<Set<Path>, List<String>> reload;
  private final Consumer<String> warn;
  private final WatchService service;
  private final Map<Path, WatchKey> keys = new HashMap<>();

  private volatile Set<Path> watched = Set.of();

  /** {@code reload} reads the files that have changed, and returns what was wrong with them. */
  public SourceWatcher(Function<Set<Path>, List<String>> reload, Consumer<String> warn) {
    this.reload = reload;
    this.warn = warn;
    try {
      service = FileSystems.getDefault().newWatchService();
    } catch (IOException e) {
      throw new Refusal("Source files cannot be watched: %s.".formatted(e.getMessage()), e);
    }
    Thread.ofPlatform().name("source watcher").daemon().start(this::run);
  }

  /** Watches these files, in place of those so far. */
  public void watch(Set<Path> files) {
    watched = files;
    register();
  }

  /** Exporters remove a folder and make it again, so one that is gone is awaited from above. */
  private synchronized void register() {
    Set<Path> folders = new HashSet<>();
    for (Path own :
        watched.stream().map(Path::getParent).filter(Objects::nonNull).distinct().toList()) {
      Path folder = own;
      while (folder != null && !Files.isDirectory(folder)) {
        folder = folder.getParent();
      }
      folders.add(folder == null ? own : folder);
    }
    keys.entrySet().stream()
        .filter(key -> !folders.contains(key.getKey()))
        .forEach(key -> key.getValue().cancel());
    keys.values().removeIf(key -> !key.isValid());
    for (Path folder : folders) {
      try {
        if (!keys.containsKey(folder)) {
          keys.put(folder, folder.register(service, ENTRY_CREATE, ENTRY_MODIFY));
        }
      } catch (IOException e) {
        warn.accept(Refusal.cannot("watch", folder, e).getMessage());
      }
    }
  }

  private void run() {
    Set<Path> changed = new HashSet<>();
    List<String> problems = List.of();
    long due = 0;
    try {
      while (true) {
        boolean waiting = !changed.isEmpty() || !problems.isEmpty();
        WatchKey key = waiting ? service.poll(due - now(), MILLISECONDS) : service.take();
        if (key != null && collect(key, changed)) {
          due = now() + QUIET_MS;
        } else if (waiting && now() >= due && changed.isEmpty()) {
          problems.forEach(warn);
          problems = List.of();
        } else if (waiting && now() >= due) {
          problems = read(changed);
          changed.clear();
          due = now() + PATIENCE_MS;
        }
      }
    } catch (ClosedWatchServiceException | InterruptedException _) {
      // The window has closed.
    }
  }

  private static long now() {
    return System.nanoTime() / 1_000_000;
  }

  /** Adds the watched files that a key's events may concern, and says whether there were any. */
  private boolean collect(WatchKey key, Set<Path> changed) {
    Path folder = (Path) key.watchable();
    Set<Path> files = watched;
    boolean any = false;
    boolean reshaped = false;
    for (WatchEvent<?> event : key.pollEvents()) {
      Path path = event.context() instanceof Path name ? folder.resolve(name) : folder;
      if (files.contains(path)) {
        changed.add(path);
        any = true;
      } else if (Files.isDirectory(path)) {
        reshaped = true;
        any |= changed.addAll(files.stream().filter(file -> file.startsWith(path)).toList());
      }
    }
    if (!key.reset() || reshaped) {
      register();
      any |=
          !key.isValid()
              && changed.addAll(files.stream().filter(file -> file.startsWith(folder)).toList());
    }
    return any;
  }

  private List<String> read(Set<Path> changed) {
    changed.removeIf(file -> !Files.exists(file));
    try {
      return changed.isEmpty() ? List.of() : reload.apply(Set.copyOf(changed));
    } catch (RuntimeException | Error e) {
      ErrorReporter.report(e);
      return List.of();
    }
  }

  @Override
  public void close() {
    try {
      service.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
