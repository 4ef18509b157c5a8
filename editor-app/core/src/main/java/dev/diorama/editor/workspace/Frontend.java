package dev.diorama.editor.workspace;

import java.util.concurrent.Executor;

/**
 * What a workspace is shown through: the window, or the command line.
 *
 * @param owner runs work on the one thread that may call the workspace
 * @param workers runs long work
 * @param isInteractive whether a user stays at it. Only then are sources watched, unsaved work kept
 *     for recovery, and recent files listed.
 */
public record Frontend(
    Questions questions,
    Messages messages,
    Executor owner,
    Executor workers,
    boolean isInteractive) {
  /** For a command, which does all its work in turn, on the calling thread. */
  public static Frontend batch(Questions questions, Messages messages) {
    return new Frontend(questions, messages, Runnable::run, Runnable::run, false);
  }

  /** Any thread may call it. */
  public void warnLater(String sentence) {
    owner.execute(() -> messages.warn(sentence));
  }
}
