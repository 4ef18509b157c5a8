package dev.diorama.editor.viewport;

import dev.diorama.editor.workspace.script.CommandRegistry;
import java.util.List;

/** All the commands that a script can send: the core's, and those that draw. */
public final class ScriptCommands {
  public static final CommandRegistry REGISTRY =
      new CommandRegistry(List.of(RenderPicture.class, BakeLight.class));

  private ScriptCommands() {}
}
