package dev.diorama.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.project.PresetDestinations;
import dev.diorama.editor.project.RecoverableWork;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.workspace.Frontend;
import dev.diorama.editor.workspace.Messages;
import dev.diorama.editor.workspace.Questions;
import dev.diorama.editor.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * A front with no window. The test's thread owns the workspace, and does its work in {@link
 * #await}.
 */
public final class TestFront implements Questions, Messages, AutoCloseable {
  public final List<String> warnings = new ArrayList<>();
  public final List<String> questions = new ArrayList<>();
  public final List<Remedy> remedies = new ArrayList<>();
  public final Workspace workspace;
  private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();

  public TestFront(Path home) {
    workspace =
        new Workspace(
            UserFolders.under(home),
            new Frontend(
                this, this, queue::add, work -> Thread.ofPlatform().daemon().start(work), true),
            Workspace.Listener.NONE);
  }

  public Document document() {
    return workspace.session().document();
  }

  /** Until no job is left. */
  public TestFront await() {
    return await(() -> workspace.jobs().running().isEmpty());
  }

  public TestFront await(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      assertThat(runNext(60)).as("the workspace goes on").isTrue();
    }
    return this;
  }

  /** Says whether there was work within that time. */
  public boolean runNext(int seconds) {
    try {
      Runnable next = queue.poll(seconds, TimeUnit.SECONDS);
      Optional.ofNullable(next).ifPresent(Runnable::run);
      return next != null;
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  public TestFront open(Path file) {
    workspace.opening().open(List.of(file));
    return await();
  }

  public TestFront start(Task task) {
    workspace.start(task, _ -> {});
    return await();
  }

  public TestFront saveTo(Path file) {
    workspace.saver().saveTo(file, () -> {});
    return await();
  }

  @Override
  public ReadAccess readAccess() {
    return ReadAccess.STRICT;
  }

  @Override
  public void permitPreset(String preset, Path file, PresetDestinations destinations) {}

  @Override
  public void askToSave(String name, Runnable save, Runnable discard) {
    discard.run();
  }

  @Override
  public void askToOverwrite(
      String problem, String explanation, Runnable saveCopy, Runnable overwrite) {
    questions.add(problem);
  }

  @Override
  public void askToReopen(String name, Runnable discardAndOpen, Runnable saveCopy) {
    questions.add("Reopen " + name + "?");
  }

  @Override
  public void askWhereToSave(Consumer<Path> then) {
    questions.add("Where to save?");
  }

  @Override
  public void askWhereSourcesAre(Consumer<Path> then) {
    questions.add("Where are the sources?");
  }

  @Override
  public void askToRecover(
      RecoverableWork work, Runnable recover, Runnable discard, Runnable later) {
    later.run();
  }

  @Override
  public void tell(String sentence) {}

  @Override
  public void warn(String sentence) {
    warnings.add(sentence);
  }

  @Override
  public void offer(String warning, Remedy remedy) {
    warn(warning);
    remedies.add(remedy);
  }

  @Override
  public void fail(Throwable failure) {
    throw new AssertionError(failure);
  }

  @Override
  public void failToSave(Refusal refusal, Remedy remedy) {
    fail(refusal);
  }

  @Override
  public void retract(String beginning) {
    warnings.removeIf(each -> each.startsWith(beginning));
  }

  @Override
  public void close() {
    workspace.close();
  }
}
