package dev.diorama.editor.feature.gameplay;

import dev.diorama.assets.TestModels;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.HierarchyFeature;
import dev.diorama.editor.feature.library.AddShapes;
import java.nio.file.Path;

/** The basic shapes and a model of two parts, and what a level designer does with them. */
public final class Kit {
  private Kit() {}

  public static State library(Path folder) {
    return Scenes.empty()
        .after(new AddShapes())
        .after(gate(folder, "\"hp\": 10, \"team\": \"red\""));
  }

  /** Imports the gate: two unit triangles in the plane of X and Y, the door 2 along Z. */
  public static Change gate(Path folder, String extras) {
    return Scenes.importing(
        TestModels.gltf(
            folder.resolve("gate.gltf"),
            """
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "nodes": [{"name": "gate", "children": [1, 2], "extras": {%s}}, {"name": "post", "mesh": 0},
                      {"name": "door", "mesh": 0, "translation": [0, 0, 2]}],
            "scenes": [{"nodes": [0]}]
            """
                .formatted(extras)));
  }

  /** Places a model along X, and leaves it selected. */
  public static State place(State state, String model, String name, double x) {
    State placed = Scenes.place(state, model, x, 0, 0);
    return placed.after(HierarchyFeature.NAME.set(Targets.of(placed.selection().active()), name));
  }

  public static LibraryModel model(State state, String name) {
    return state.document().library().models().stream()
        .filter(model -> model.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  public static State byDefault(State state, String model, Edit change) {
    return new State(
        new State(state.document(), Selection.of(model(state, model).root()))
            .after(change)
            .document(),
        state.selection());
  }

  public static State on(State state, String names, Edit edit) {
    return Scenes.select(state, names).after(edit);
  }
}
