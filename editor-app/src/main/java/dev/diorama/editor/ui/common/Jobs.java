package dev.diorama.editor.ui.common;

import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.trouble.Trouble;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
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

  /** One piece of long work. */
  public static final class Job {
    private final String label;
    private final boolean writes;
    private final ReadOnlyDoubleWrapper fraction = new ReadOnlyDoubleWrapper();
    private final List<Runnable> afterwards = new ArrayList<>();
    private volatile boolean cancelled;
    private volatile int percent;

    private Job(String label, boolean writes) {
      this.label = label;
      this.writes = writes;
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
    start(new Job(label, false), work, then, Trouble::report);
  }

  /** The same for work that changes files, whose result counts once it has run to its end. */
  public <T> void write(String label, Function<Progress, T> work, Consumer<T> then) {
    write(label, work, then, Trouble::report);
  }

  public <T> void write(
      String label, Function<Progress, T> work, Consumer<T> then, Consumer<Refusal> refused) {
    start(new Job(label, true), work, then, refused);
  }

  private <T> void start(
      Job job, Function<Progress, T> work, Consumer<T> then, Consumer<Refusal> refused) {
    running.add(job);
    Background.supply(
        () -> work.apply(job::reached),
        result -> {
          if (job.writes || !job.cancelled) {
            then.accept(result);
          }
        },
        refused,
        () -> {
          running.remove(job);
          job.afterwards.forEach(Runnable::run);
        });
  }

  public void cancelReading() {
    running.stream().filter(job -> !job.writes).forEach(Job::cancel);
  }

  /** Runs now, or as soon as no file is being written. */
  public void afterWriting(Runnable then) {
    after(job -> job.writes, then);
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
