package dev.diorama.editor.workspace.script;

import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Command;
import dev.diorama.editor.document.State;
import java.util.function.Consumer;

/** A command that writes a file of the scene as it is now, and changes nothing in it. */
public interface Output extends Command {
  /** Returns the answer. */
  JsonObject write(State state, ScriptHost host, Consumer<String> warn);
}
