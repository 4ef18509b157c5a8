package dev.diorama.editor.ui.common;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.History;
import dev.diorama.editor.edit.State;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.EditSession;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** What every panel watches and acts on: the open document, its selection and its history. */
public final class Editor {
  private final EditSession bench = new EditSession(this::changed);
  private final ReadOnlyObjectWrapper<State> state =
      new ReadOnlyObjectWrapper<>(bench.history().state());
  private final ReadOnlyObjectWrapper<Document> document =
      new ReadOnlyObjectWrapper<>(bench.document());
  private final ReadOnlyObjectWrapper<Document> committed =
      new ReadOnlyObjectWrapper<>(bench.document());
  private final ReadOnlyObjectWrapper<Selection> selection =
      new ReadOnlyObjectWrapper<>(Selection.EMPTY);
  private final ReadOnlyStringWrapper undoLabel = new ReadOnlyStringWrapper("");
  private final ReadOnlyStringWrapper redoLabel = new ReadOnlyStringWrapper("");
  private final ReadOnlyIntegerWrapper instances = new ReadOnlyIntegerWrapper();
  private final ObjectProperty<List<Integer>> chosenModels = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<List<Integer>> chosenTextures =
      new SimpleObjectProperty<>(List.of());
  private final BooleanProperty collisionShown = new SimpleBooleanProperty();
  private final List<Consumer<Bounds>> onOpen = new ArrayList<>();
  private final LatestTask indexing = new LatestTask();
  private final LatestTask meshIndexing = new LatestTask();

  public Editor() {}

  /** Shows another document, with nothing to undo, and first looks at the box {@code subject}. */
  public void open(World world, SceneIndex index, Bounds subject) {
    bench.open(world, index);
    onOpen.forEach(listener -> listener.accept(subject));
  }

  /** Hears of each {@link #open} and its subject, after the properties have changed. */
  public void onOpen(Consumer<Bounds> listener) {
    onOpen.add(listener);
  }

  private void changed() {
    if (!bench.document().equals(document.get())) {
      index(document.get());
    }
    document.set(bench.document());
    selection.set(bench.selection());
    state.set(bench.history().state());
    committed.set(bench.history().committed());
    undoLabel.set(bench.history().undoLabel().orElse(""));
    redoLabel.set(bench.history().redoLabel().orElse(""));
  }

  /** Keeps the index up in the background, so that the click after a large edit is quick too. */
  private void index(Document before) {
    World world = bench.world();
    SceneIndex recent = bench.recentIndex();
    boolean otherMeshes = !before.nodes().meshes().equals(world.document().nodes().meshes());
    indexing.run(
        () -> recent.update(world),
        index -> {
          bench.adopt(index);
          instances.set(index.instances());
          if (otherMeshes) {
            meshIndexing.run(index::prepareMeshes);
          }
        });
  }

  public EditSession bench() {
    return bench;
  }

  public History history() {
    return bench.history();
  }

  public void apply(Edit edit) {
    bench.history().apply(edit);
  }

  public void select(Selection nodes) {
    bench.history().select(nodes);
  }

  public Document document() {
    return bench.document();
  }

  public Selection selection() {
    return bench.selection();
  }

  /** Changes once for a new document, a new selection or both. */
  public ReadOnlyObjectProperty<State> stateProperty() {
    return state.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<Document> documentProperty() {
    return document.getReadOnlyProperty();
  }

  /** The document without the preview of a drag that is open. */
  public ReadOnlyObjectProperty<Document> committedProperty() {
    return committed.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<Selection> selectionProperty() {
    return selection.getReadOnlyProperty();
  }

  public ObservableValue<Boolean> hasSelection() {
    return selection.map(nodes -> !nodes.isEmpty());
  }

  /** The ids of the models that are chosen in the library, for the tools to place. */
  public ObjectProperty<List<Integer>> chosenModels() {
    return chosenModels;
  }

  public ObjectProperty<List<Integer>> chosenTextures() {
    return chosenTextures;
  }

  /** Whether the viewport draws collision shapes. */
  public BooleanProperty collisionShown() {
    return collisionShown;
  }

  /** Empty if there is nothing to undo. */
  public ReadOnlyStringProperty undoLabel() {
    return undoLabel.getReadOnlyProperty();
  }

  public ReadOnlyStringProperty redoLabel() {
    return redoLabel.getReadOnlyProperty();
  }

  /** How many meshes the shown scene places. It follows an edit by a moment. */
  public ReadOnlyIntegerProperty instances() {
    return instances.getReadOnlyProperty();
  }
}
