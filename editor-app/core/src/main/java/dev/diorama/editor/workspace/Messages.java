package dev.diorama.editor.workspace;

import dev.diorama.assets.Refusal;

/** What a workspace tells the user, on the thread that owns it. */
public interface Messages {
  /** Something that the user can do about a message. */
  record Remedy(String title, Runnable action) {}

  /** Good news, in passing. */
  void tell(String sentence);

  void warn(String sentence);

  /** Lines after the first are details. */
  void offer(String warning, Remedy remedy);

  /** Says why work was not done. */
  void fail(Throwable failure);

  /** The same for a save, which the user must not miss. */
  void failToSave(Refusal refusal, Remedy remedy);

  /** Takes back the messages that begin so, which are no longer true. */
  void retract(String beginning);
}
