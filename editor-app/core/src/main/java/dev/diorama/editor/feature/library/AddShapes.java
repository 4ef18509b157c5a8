package dev.diorama.editor.feature.library;

import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.State;
import dev.diorama.editor.value.Doc;
import java.util.Arrays;
import java.util.List;

@Doc(
    "Puts the quad, cube, sphere, cylinder and ground in the library, if they are not there. The window and `run` do this by themselves.")
public record AddShapes() implements Edit {
  public static final String CATEGORY = "Basic shapes";

  /** They get the same keys in every project, so that two branches agree on them. */
  public static Document into(Document document) {
    State state = new State(document);
    return state
        .after(new AddShapes(), state.draft(new EditContext().with(Keys.fixed(CATEGORY))))
        .document();
  }

  @Override
  public void apply(Draft draft) {
    if (draft.before().library().models().stream()
        .noneMatch(model -> model.category().equals(CATEGORY))) {
      new LibraryUpdate(
              Arrays.stream(BasicShape.values())
                  .map(shape -> new ModelFile(shape.title(), CATEGORY, withOwnMaterial(shape)))
                  .toList(),
              List.of())
          .apply(draft);
    }
  }

  /** Equal materials would be shared, and colouring the ground would colour the cube. */
  private static Model withOwnMaterial(BasicShape shape) {
    ModelEditor model = shape.model().edit();
    Table materials = model.build().table(Kind.MATERIAL);
    materials
        .ids()
        .forEach(id ->
            model.set(
                Kind.MATERIAL,
                id,
                new Entry(materials.get(id).json().with("name", shape.title()))));
    return model.build();
  }
}
