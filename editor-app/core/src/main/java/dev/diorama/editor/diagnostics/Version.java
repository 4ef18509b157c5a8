package dev.diorama.editor.diagnostics;

/** Which Diorama this is, for {@code --version} and for the head of a log. */
public final class Version {
  public static final String NAME = "Diorama 0.2.0";

  private Version() {}
}
