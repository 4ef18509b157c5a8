package dev.diorama.editor.project;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.diagnostics.ErrorReporter;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.library.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps one window's unsaved work on disk, from a thread of its own. Any thread may call it. */
public final class Recovery implements AutoCloseable {
  /** How long a run of edits may go on before it is written. */
  private static final Duration DELAY = Duration.ofSeconds(2);

  /** A full disk may have room again by then, though the user has made no further edit. */
  private static final Duration RETRY = Duration.ofSeconds(10);

  /** What the disk should hold: this work, or with no document none. */
  private record Wanted(@Nullable Document document, ProjectLocation origin) {}

  private final UserFolders user;
  private final Consumer<String> warn;
  private final AtomicReference<@Nullable Wanted> wanted = new AtomicReference<>();

  /**
   * Parallel streams stay in the pool that starts them, so a write takes one core, and leaves the
   * others to the picture.
   */
  private final ForkJoinPool writer = new ForkJoinPool(1);

  private @Nullable RecoveryFolder folder;
  private boolean failing;

  /** {@code warn} hears, on another thread, when the work cannot be written. */
  public Recovery(UserFolders user, Consumer<String> warn) {
    this.user = user;
    this.warn = warn;
  }

  /** Notes the latest unsaved document. It returns at once. */
  public void keep(Document document, ProjectLocation origin) {
    if (wanted.getAndSet(new Wanted(document, origin)) == null) {
      catchUpAfter(DELAY);
    }
  }

  /** Notes that nothing is unsaved, or that the user has discarded it. It returns at once. */
  public void forget() {
    wanted.set(new Wanted(null, ProjectLocation.untitled("")));
    catchUpAfter(Duration.ZERO);
  }

  /** Reads lost work, and lets go of it once it is kept here instead. Call it from a worker. */
  public synchronized Outcome<Document> takeBack(RecoverableWork work) {
    Outcome<Document> document = RecoveryFolder.read(work.folder());
    wanted.set(new Wanted(document.value(), work.origin()));
    catchUp();
    if (!failing) {
      work.discard();
    }
    return document;
  }

  private void catchUpAfter(Duration delay) {
    CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, this::write)
        .execute(this::catchUp);
  }

  private void write(Runnable work) {
    try {
      writer.execute(work);
    } catch (RejectedExecutionException _) {
      // It has been closed.
    }
  }

  private synchronized void catchUp() {
    Wanted now = wanted.getAndSet(null);
    if (now == null) {
      return;
    }
    try {
      write(now);
      failing = false;
    } catch (IOException | RuntimeException | Error e) {
      if (wanted.compareAndSet(null, now)) {
        catchUpAfter(RETRY);
      }
      if (!failing) {
        failing = true;
        warnOf(e);
      }
    }
  }

  private void warnOf(Throwable failure) {
    String unsafe = "Unsaved work is not safe from a crash, so save often.";
    switch (failure) {
      case IOException e -> warnOf(Refusal.cannotWrite(user.recovery(), e));
      case Refusal e -> warn.accept(unsafe + " " + e.getMessage());
      default -> {
        ErrorReporter.report(failure);
        warn.accept(unsafe);
      }
    }
  }

  private void write(Wanted now) throws IOException {
    if (now.document() != null) {
      folder = folder == null ? RecoveryFolder.create(user) : folder;
      folder.write(now.document(), now.origin());
    } else if (folder != null) {
      folder.clear();
    }
  }

  /** Writes what is still waiting. Work that was not forgotten is offered at the next start. */
  @Override
  public synchronized void close() {
    writer.shutdown();
    catchUp();
    try {
      if (folder != null) {
        folder.close();
      }
    } catch (IOException e) {
      warn.accept(Refusal.cannot("tidy", user.recovery(), e).getMessage());
    }
  }
}
