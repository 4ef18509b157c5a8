package dev.diorama.editor.workspace;

import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The long work that is under way, which the status bar shows and lets the user cancel. Results and
 * failures come back on the owner's thread.
 */
public final class Jobs {
  private final Frontend frontend;
  private final List<Job> running = new ArrayList<>();
  private Runnable onChange = () -> {};

  private enum Purpose {
    READ,
    WRITE,
    SAVE
  }

  /** One piece of long work. */
  public final class Job {
    private final String label;
    private final Purpose purpose;
    private final List<Runnable> afterwards = new ArrayList<>();
    private volatile boolean cancelled;
    private volatile int percent;

    private Job(String label, Purpose purpose) {
      this.label = label;
      this.purpose = purpose;
    }

    public String label() {
      return label;
    }

    public int percent() {
      return percent;
    }

    public void cancel() {
      cancelled = true;
    }

    /** Runs once the job has ended, however it did. */
    public void afterwards(Runnable then) {
      after(this::equals, then);
    }

    private <T> void deliver(T result, Consumer<T> to) {
      if (purpose != Purpose.READ || !cancelled) {
        to.accept(result);
      }
    }

    private void reached(double done) {
      if (cancelled) {
        throw new CancellationException();
      }
      if ((int) (100 * done) != percent) {
        percent = (int) (100 * done);
        frontend.owner().execute(onChange);
      }
    }
  }

  Jobs(Frontend frontend) {
    this.frontend = frontend;
  }

  /**
   * The one listener hears when a job begins, advances or ends. In a batch it is called on the
   * job's threads.
   */
  public void onChange(Runnable listener) {
    onChange = listener;
  }

  public List<Job> running() {
    return List.copyOf(running);
  }

  /** Reads or computes. If the user cancels, even late, the result is dropped. */
  public <T> Job read(String label, Function<Progress, T> work, Consumer<T> then) {
    Job job = new Job(label, Purpose.READ);
    start(job, work, then, frontend.messages()::fail);
    return job;
  }

  /**
   * The same for work that hands over parts as it goes. {@code acceptPart} is given each on the
   * owner's thread, and returns false to cancel the job.
   */
  <P, T> void read(
      String label,
      BiFunction<Progress, Consumer<P>, T> work,
      Predicate<P> acceptPart,
      Consumer<T> then) {
    Job job = new Job(label, Purpose.READ);
    Consumer<P> taking =
        part -> {
          if (!acceptPart.test(part)) {
            job.cancel();
          }
        };
    start(
        job,
        progress ->
            work.apply(progress, part -> frontend.owner().execute(() -> job.deliver(part, taking))),
        then,
        frontend.messages()::fail);
  }

  /** The same for work that changes files, whose result counts once it has run to its end. */
  public <T> void write(String label, Function<Progress, T> work, Consumer<T> then) {
    start(new Job(label, Purpose.WRITE), work, then, frontend.messages()::fail);
  }

  /** The same for the project's own file. */
  <T> void save(
      String label, Function<Progress, T> work, Consumer<T> then, Consumer<Refusal> refused) {
    start(new Job(label, Purpose.SAVE), work, then, refused);
  }

  private <T> void start(
      Job job, Function<Progress, T> work, Consumer<T> then, Consumer<Refusal> refused) {
    running.add(job);
    onChange.run();
    frontend
        .workers()
        .execute(() -> {
          Runnable ending = attempt(job, work, then, refused);
          frontend
              .owner()
              .execute(() -> {
                running.remove(job);
                onChange.run();
                try {
                  ending.run();
                } finally {
                  job.afterwards.forEach(Runnable::run);
                }
              });
        });
  }

  /** Does the work, and returns what the owner is to do about it. */
  private <T> Runnable attempt(
      Job job, Function<Progress, T> work, Consumer<T> then, Consumer<Refusal> refused) {
    try {
      T result = work.apply(job::reached);
      return () -> job.deliver(result, then);
    } catch (CancellationException _) {
      // The user asked for it, and needs no message.
      return () -> {};
    } catch (Refusal e) {
      return () -> refused.accept(e);
    } catch (RuntimeException | Error e) {
      return () -> frontend.messages().fail(e);
    }
  }

  public void cancelReading() {
    running.stream().filter(job -> job.purpose == Purpose.READ).forEach(Job::cancel);
  }

  /** Runs now, or as soon as no file is being written. */
  public void afterWriting(Runnable then) {
    after(job -> job.purpose != Purpose.READ, then);
  }

  /** An export may take minutes, and this does not wait for one. */
  void afterSaving(Runnable then) {
    after(job -> job.purpose == Purpose.SAVE, then);
  }

  void afterAll(Runnable then) {
    after(_ -> true, then);
  }

  private void after(Predicate<Job> awaited, Runnable then) {
    running.stream()
        .filter(awaited)
        .findFirst()
        .ifPresentOrElse(job -> job.afterwards.add(() -> after(awaited, then)), then);
  }
}
