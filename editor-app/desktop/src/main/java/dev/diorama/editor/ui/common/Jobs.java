package dev.diorama.editor.ui.common;

import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.trouble.ErrorReporter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyDoubleWrapper;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The long work that is under way, which the status bar shows and lets the user cancel. */
public final class Jobs {
  private final ObservableList<Job> running = FXCollections.observableArrayList();

  private enum Kind {
    READ,
    WRITE,
    SAVE
  }

  /** One piece of long work. */
  public static final class Job {
    private final String label;
    private final Kind kind;
    private final ReadOnlyDoubleWrapper fraction = new ReadOnlyDoubleWrapper();
    private final List<Runnable> afterwards = new ArrayList<>();
    private volatile boolean cancelled;
    private volatile int percent;

    private Job(String label, Kind kind) {
      this.label = label;
      this.kind = kind;
    }

    public String label() {
      return label;
    }

    public ReadOnlyDoubleProperty fraction() {
      return fraction.getReadOnlyProperty();
    }

    public void cancel() {
      cancelled = true;
    }

    private <T> void deliver(T result, Consumer<T> to) {
      if (kind != Kind.READ || !cancelled) {
        to.accept(result);
      }
    }

    private void reached(double done) {
      if (cancelled) {
        throw new CancellationException();
      }
      if ((int) (100 * done) != percent) {
        percent = (int) (100 * done);
        Platform.runLater(() -> fraction.set(done));
      }
    }
  }

  public Jobs() {}

  /** Reads or computes on another thread. If the user cancels, even late, the result is dropped. */
  public <T> void read(String label, Function<Progress, T> work, Consumer<T> then) {
    start(new Job(label, Kind.READ), work, then, ErrorReporter::report);
  }

  /**
   * The same for work that hands over parts as it goes. {@code meanwhile} says whether to go on.
   */
  public <P, T> void read(
      String label,
      BiFunction<Progress, Consumer<P>, T> work,
      Predicate<P> meanwhile,
      Consumer<T> then) {
    Job job = new Job(label, Kind.READ);
    Consumer<P> taking =
        part -> {
          if (!meanwhile.test(part)) {
            job.cancel();
          }
        };
    Consumer<P> handOver = part -> Platform.runLater(() -> job.deliver(part, taking));
    start(job, progress -> work.apply(progress, handOver), then, ErrorReporter::report);
  }

  /** The same for work that changes files, whose result counts once it has run to its end. */
  public <T> void write(String label, Function<Progress, T> work, Consumer<T> then) {
    start(new Job(label, Kind.WRITE), work, then, ErrorReporter::report);
  }

  /** The same for the project's own file. */
  public <T> void save(
      String label, Function<Progress, T> work, Consumer<T> then, Consumer<Refusal> refused) {
    start(new Job(label, Kind.SAVE), work, then, refused);
  }

  private <T> void start(
      Job job, Function<Progress, T> work, Consumer<T> then, Consumer<Refusal> refused) {
    running.add(job);
    Background.supply(
        () -> work.apply(job::reached),
        result -> job.deliver(result, then),
        refused,
        () -> {
          running.remove(job);
          job.afterwards.forEach(Runnable::run);
        });
  }

  public void cancelReading() {
    running.stream().filter(job -> job.kind == Kind.READ).forEach(Job::cancel);
  }

  /** Runs now, or as soon as no file is being written. */
  public void afterWriting(Runnable then) {
    after(job -> job.kind != Kind.READ, then);
  }

  /** An export may take minutes, and this does not wait for one. */
  public void afterSaving(Runnable then) {
    after(job -> job.kind == Kind.SAVE, then);
  }

  public void afterAll(Runnable then) {
    after(_ -> true, then);
  }

  private void after(Predicate<Job> awaited, Runnable then) {
    running.stream()
        .filter(awaited)
        .findFirst()
        .ifPresentOrElse(job -> job.afterwards.add(() -> after(awaited, then)), then);
  }

  public ObservableList<Job> running() {
    return running;
  }
}
