package dev.diorama.editor.tool;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.History;
import dev.diorama.editor.document.Role;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.spatial.PickResult;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.spatial.WorldCache;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;

/** The open document with its history, and where everything in it is. One thread owns it. */
public final class EditSession {
  private static final long UNDO_BYTES = Runtime.getRuntime().maxMemory() / 4;

  private final History.Listener listener;
  private final List<Runnable> optionResets = new ArrayList<>();
  private EditContext context = new EditContext();
  private History history;
  private World world = World.EMPTY;

  /** Begins with an empty document. */
  public EditSession(History.Listener listener) {
    this.listener = listener;
    history = new History(world.document(), UNDO_BYTES, context, listener);
  }

  /**
   * Starts on another document, with nothing to undo. Its world and index are updated from {@code
   * recent}, which costs only what differs.
   */
  public void open(Document document, SceneIndex recent) {
    context = new EditContext();
    world = recent.world();
    adopt(recent);
    history = new History(document, UNDO_BYTES, context, listener);
    optionResets.forEach(Runnable::run);
    listener.changed(history.state());
  }

  /** An option that starts again with each document, such as a tool's mode. */
  public <T> OptionValue<T> documentOption(T initial) {
    OptionValue<T> value = OptionValue.of(initial);
    optionResets.add(() -> value.set(initial));
    return OptionValue.of(value::get, value::set);
  }

  public History history() {
    return history;
  }

  public EditContext context() {
    return context;
  }

  public void apply(Edit edit) {
    history.apply(edit);
  }

  /**
   * The present document's world. Unless the edit or a recent step has made it already, it is
   * updated from the last one that was asked for, so the two share all that did not change.
   */
  public World world() {
    WorldCache worlds = WorldCache.of(context);
    worlds.remember(world);
    world = worlds.world(document());
    return world;
  }

  public Document document() {
    return history.state().document();
  }

  public Selection selection() {
    return history.state().selection();
  }

  /** The selection, for a command. Commands on the same selection share its list. */
  public Targets targets() {
    return Targets.of(history.state(), context);
  }

  /** The index of the world as it is now. */
  public SceneIndex index() {
    return WorldCache.of(context).index(world());
  }

  /** Takes an index that another thread has made, so that {@link #index} has less left to do. */
  public void adopt(SceneIndex recent) {
    WorldCache.of(context).adopt(recent);
  }

  /** The latest index, which may be stale. Another thread can update it. */
  public SceneIndex recentIndex() {
    return WorldCache.of(context).recentIndex();
  }

  /** The box around the selection, or around everything if nothing is selected. */
  public Bounds focus() {
    if (selection().isEmpty()) {
      return index().bounds();
    }
    Bounds box = world().bounds(selection().withDescendants(document()).stream());
    if (Role.VOLUME.isOf(document().nodes().rest(selection().active()))) {
      box = box.union(Role.BOX.transformed(world().matrix(selection().active(), new Matrix4x3d())));
    }
    return box.isEmpty()
        ? Bounds.of(world().origin(selection().active(), new Vector3d())).grown(1, 1)
        : box;
  }

  /** The instance under the pointer that can be selected or painted. */
  public static Optional<PickResult> pickUnlocked(SceneIndex index, Pointer pointer) {
    return index.pick(pointer.ray(), node -> !index.world().isLocked(node));
  }
}
