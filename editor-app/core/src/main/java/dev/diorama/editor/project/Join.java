package dev.diorama.editor.project;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Scene;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Copier;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.DocumentMerger;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.feature.library.Outcome;
import dev.diorama.editor.feature.preset.Preset;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Spelling;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3d;

@Doc(
    "Adds a whole project, glTF scene or image to this one. What it shows goes under a group of its name, and its other scenes become scenes. Answers with the group's key as `node`.")
public record Join(Path path) implements Task {
  @Override
  public String activity() {
    return "Joining " + FileNames.name(path);
  }

  @Override
  public Change prepare(Context context) {
    Outcome<Document> read = Opener.open(path, context.access(), context.progress());
    read.warnings().forEach(context.warn());
    return new Joining(FileNames.stem(path), read.value());
  }

  /** Joins a document that has been read. */
  record Joining(String name, Document other) implements Change {
    @Override
    public String label() {
      return "Join";
    }

    @Override
    public void apply(Draft draft) {
      Document before = draft.before();
      DocumentMerger merger = new DocumentMerger(draft, other, false);
      int group = draft.addNode(name, "group", new Vector3d());
      draft.setChildren(group, merger.nodes(other.roots()));
      Document merged = draft.settle();
      Copier copier = new Copier(draft, merged);
      List<Scene> scenes = draft.model().scenes();
      for (int index = 0; index < other.model().scenes().size(); index++) {
        Scene scene = other.model().scenes().get(index).renumbered(merger::renumber);
        if (index == other.scene()) {
          draft.nodes().setRest(group, JsonObject.EMPTY.with("extras", scene.rest().get("extras")));
          scenes.set(merged.scene(), scenes.get(merged.scene()).withExtensionsOf(scene));
        } else {
          // A node that has gone under the group can no longer be a root as well.
          Ids roots =
              Ids.of(
                  merger.nodes(scene.roots()).stream()
                      .map(root -> merged.nodes().parent(root) < 0 ? root : copier.copy(root)));
          draft.order(roots);
          scenes.add(scene.withRoots(roots));
        }
      }
      merger
          .takeSettings()
          .forEach(setting ->
              draft
                  .report()
                  .tell(
                      "%s has another %s. A project has only one, so the first is kept."
                          .formatted(name, Spelling.words(setting.member()))));
      for (int row = before.size(EntityType.PRESET); row < merged.size(EntityType.PRESET); row++) {
        Preset preset = Preset.COMPONENT.get(merged, row);
        if (preset != null && Preset.named(preset.name(), before).isPresent()) {
          Preset.COMPONENT.set(
              draft,
              row,
              new Preset(
                  "%s (%s)".formatted(preset.name(), name),
                  preset.path(),
                  preset.options(),
                  preset.groups(),
                  false));
        }
      }
    }
  }
}
