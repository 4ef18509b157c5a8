package dev.diorama.editor.workspace.script;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.feature.preset.Preset;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.ReferenceListType;
import dev.diorama.editor.value.ReferenceType;

@Doc(
    label = "Library",
    value =
        "Answers with the `models`, each with its `name`, its `category`, and the `min` and `max` of its box; and with the names of the `images`, the `materials` and the export `presets`. Where a name is not unique, it gives one that is, or a key.")
public record ListLibrary() implements Edit {
  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    World world = World.of(draft);
    ScriptNaming naming = new ScriptNaming(document, draft.context());
    draft
        .report()
        .answer(
            "models",
            Json.array(
                document.library().models().stream()
                    .map(model -> {
                      Bounds box = world.modelBounds(model.root());
                      return JsonObject.EMPTY
                          .with("name", naming.nameModel(model.root()))
                          .with("category", model.category())
                          .with("min", Measure.corner(box, box.min()))
                          .with("max", Measure.corner(box, box.max()));
                    })));
    draft.report().answer("images", names(document, Kind.IMAGE, naming));
    draft.report().answer("materials", names(document, Kind.MATERIAL, naming));
    draft
        .report()
        .answer(
            "presets",
            Json.array(Preset.all(document).stream().map(preset -> Json.of(preset.name()))));
  }

  private static Json names(Document document, Kind kind, Naming naming) {
    return new ReferenceListType(new ReferenceType(kind, false))
        .write(Ids.of(document.model().table(kind).ids()), naming);
  }
}
