package dev.diorama.editor.workspace.script;

import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.workspace.Exporter;
import dev.diorama.editor.workspace.Trust;
import dev.diorama.editor.workspace.Workspace;

/**
 * What a script may reach outside the document, from the thread that it runs on.
 *
 * @param progress only for cancelling: it throws once the user has cancelled the script
 */
public record ScriptHost(Exporter exporter, Trust trust, ReadAccess access, Progress progress) {
  /** Call it on the thread that owns the workspace. */
  public static ScriptHost of(Workspace workspace) {
    return new ScriptHost(
        workspace.exports().exporter(),
        workspace.sources().trust(),
        workspace.frontend().questions().readAccess(),
        Progress.NONE);
  }

  ScriptHost with(Progress other) {
    return new ScriptHost(exporter, trust, access, other);
  }
}
