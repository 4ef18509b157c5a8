package dev.diorama.editor.export;

import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.GltfReader;
import dev.diorama.assets.gltf.GltfWriter;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.document.Marks;
import dev.diorama.editor.edit.Paste;
import dev.diorama.editor.edit.Reparent;
import dev.diorama.editor.edit.State;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;

/**
 * Copied nodes. They reach another window as a {@code .glb} file.
 *
 * @param state one in which they are selected, and roots
 */
public record CopiedNodes(State state) {
  public static CopiedNodes of(State copied, World recent) {
    return new CopiedNodes(copied.after(new Reparent(recent, -1, -1)));
  }

  public Paste paste() {
    return new Paste(state, this::model);
  }

  /** Call it from a worker. */
  public void write(Path glb) {
    GltfWriter.writeGlb(model(), glb, Progress.NONE);
  }

  /** What another window has written. Call it from a worker. */
  public static Paste read(Path glb) {
    Model model = GltfReader.read(glb, ReadAccess.STRICT, Progress.NONE).model();
    return new Paste(null, () -> model);
  }

  private Model model() {
    FlatScene flat = FlatScene.ofCopied(state.document(), state.selection());
    return Marks.noted(flat.model(), flat.numbering(), state.document());
  }
}
