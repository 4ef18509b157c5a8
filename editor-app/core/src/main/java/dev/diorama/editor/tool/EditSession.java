package dev.diorama.editor.tool;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.History;
import dev.diorama.editor.gameplay.Role;
import dev.diorama.editor.spatial.PickResult;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import java.util.BitSet;
import java.util.Optional;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;

/** The open document with its history, and where everything in it is. One thread owns it. */
public final class EditSession {
  private static final long UNDO_BYTES = Runtime.getRuntime().maxMemory() / 4;

  private final Runnable onChange;
  private History history;
  private World world = World.EMPTY;
  private SceneIndex index = SceneIndex.EMPTY;

  /** Begins with an empty document. The listener hears of each new document or selection. */
  public EditSession(Runnable onChange) {
    this.onChange = onChange;
    history = new History(world.document(), UNDO_BYTES, _ -> changed());
  }

  /** Begins afresh, with nothing to undo. */
  public void open(World opened, SceneIndex itsIndex) {
    world = opened;
    index = itsIndex;
    history = new History(opened.document(), UNDO_BYTES, _ -> changed());
    onChange.run();
  }

  /** A drag may outlive its document, so the state is that of the history that is open now. */
  private void changed() {
    world = world.update(history.state().document());
    onChange.run();
  }

  public History history() {
    return history;
  }

  public World world() {
    return world;
  }

  public Document document() {
    return world.document();
  }

  public Selection selection() {
    return history.state().selection();
  }

  /** The index of the world as it is now. */
  public SceneIndex index() {
    index = index.update(world);
    return index;
  }

  /** Takes an index that another thread has made, so that {@link #index} has less left to do. */
  public void adopt(SceneIndex recent) {
    index = recent;
  }

  /** The index as it was last brought up to date, for another thread to go on from. */
  public SceneIndex recentIndex() {
    return index;
  }

  /** What a change of look reaches: the selected instances, and all inside the selected groups. */
  public Selection dressed() {
    BitSet reached =
        document()
            .subtrees(
                Ids.of(selection().stream().filter(node -> document().nodes().mesh(node) < 0)));
    reached.or(selection().toBitSet());
    return Selection.of(reached);
  }

  /** The box around the selection, or around everything if nothing is selected. */
  public Bounds focus() {
    if (selection().isEmpty()) {
      return index().bounds();
    }
    Bounds box = world.bounds(selection().withDescendants(document()).stream());
    if (Role.VOLUME.isOf(document().nodes().rest(selection().active()))) {
      box = box.union(Role.BOX.transformed(world.matrix(selection().active(), new Matrix4x3d())));
    }
    Vector3d at = world.origin(selection().active(), new Vector3d());
    return box.isEmpty()
        ? new Bounds(at.x - 1, at.y - 1, at.z - 1, at.x + 1, at.y + 1, at.z + 1)
        : box;
  }

  /** The instance under the pointer that can be selected or painted. */
  static Optional<PickResult> pickUnlocked(SceneIndex index, Pointer pointer) {
    return index.pick(pointer.ray(), node -> !index.world().isLocked(node));
  }
}
