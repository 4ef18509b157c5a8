package dev.diorama.editor.ui.common;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.History;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Sequence;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Stamp;
import dev.diorama.editor.workspace.Frontend;
import dev.diorama.editor.workspace.Opened;
import dev.diorama.editor.workspace.Workspace;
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
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/**
 * The workspace as JavaFX properties: the open document, its selection and its history, which every
 * panel watches.
 */
public final class Editor {
  private final Workspace workspace;
  private final EditSession session;
  private final ReadOnlyObjectWrapper<State> state;
  private final ReadOnlyObjectWrapper<Document> document;
  private final ReadOnlyObjectWrapper<Document> committed;
  private final ReadOnlyObjectWrapper<Selection> selection =
      new ReadOnlyObjectWrapper<>(Selection.EMPTY);
  private final ReadOnlyStringWrapper undoLabel = new ReadOnlyStringWrapper("");
  private final ReadOnlyStringWrapper redoLabel = new ReadOnlyStringWrapper("");
  private final ReadOnlyIntegerWrapper instances = new ReadOnlyIntegerWrapper();
  private final ObjectProperty<List<Integer>> chosenModels = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<List<Integer>> chosenTextures =
      new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<@Nullable Stamp> chosenObject = new SimpleObjectProperty<>();
  private final BooleanProperty collisionShown = new SimpleBooleanProperty();
  private final List<Consumer<@Nullable Bounds>> onOpen = new ArrayList<>();
  private final List<Runnable> onSave = new ArrayList<>();
  private final LatestTask indexing = new LatestTask();
  private final LatestTask meshIndexing = new LatestTask();

  public Editor(UserFolders user, Frontend frontend, Sheets sheets, Notices notices) {
    workspace =
        new Workspace(
            user,
            frontend,
            new Workspace.Listener() {
              @Override
              public void changed(State shown) {
                updateProperties();
              }

              @Override
              public void opened(Opened opened, boolean isFirst) {
                if (!isFirst) {
                  notices.dismiss();
                }
                onOpen.forEach(listener -> listener.accept(opened.subject()));
              }

              @Override
              public void saved() {
                onSave.forEach(Runnable::run);
              }

              @Override
              public Runnable blockEditing(String activity) {
                return sheets.showWhileBusy(activity, new Region());
              }
            });
    session = workspace.session();
    state = new ReadOnlyObjectWrapper<>(session.history().state());
    document = new ReadOnlyObjectWrapper<>(session.document());
    committed = new ReadOnlyObjectWrapper<>(session.document());
  }

  /**
   * Hears of each document that is opened, after the properties have changed, with the box to look
   * at first.
   */
  public void onOpen(Consumer<@Nullable Bounds> listener) {
    onOpen.add(listener);
  }

  public void onSave(Runnable listener) {
    onSave.add(listener);
  }

  /** A drag may outlive its document, so the state is that of the history that is open now. */
  private void updateProperties() {
    if (!session.document().equals(document.get())) {
      index(document.get());
    }
    document.set(session.document());
    selection.set(session.selection());
    state.set(session.history().state());
    committed.set(session.history().committed());
    undoLabel.set(session.history().undoLabel().orElse(""));
    redoLabel.set(session.history().redoLabel().orElse(""));
  }

  /** Updates the picking index in the background, so that a click after a large edit is quick. */
  private void index(Document before) {
    World world = session.world();
    SceneIndex recent = session.recentIndex();
    boolean otherMeshes = !before.nodes().meshes().equals(world.document().nodes().meshes());
    indexing.run(
        () -> recent.update(world),
        index -> {
          session.adopt(index);
          instances.set(index.instances());
          if (otherMeshes) {
            meshIndexing.run(index::prepareMeshes);
          }
        });
  }

  public Workspace workspace() {
    return workspace;
  }

  public EditSession session() {
    return session;
  }

  public History history() {
    return session.history();
  }

  public void apply(Edit edit) {
    session.apply(edit);
  }

  /** Several edits as one step, or one under a better label than its own. */
  public void apply(String label, Edit... edits) {
    history().apply(new Sequence(label, List.of(edits)));
  }

  /** The selection, for a command. */
  public Targets targets() {
    return session.targets();
  }

  public void select(Selection nodes) {
    session.history().select(nodes);
  }

  public Document document() {
    return session.document();
  }

  public Selection selection() {
    return session.selection();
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

  /** What is chosen in the library in place of a model, such as a light. */
  public ObjectProperty<@Nullable Stamp> chosenObject() {
    return chosenObject;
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
