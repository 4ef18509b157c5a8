package dev.diorama.editor.document;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Numbering;
import dev.diorama.assets.model.Scene;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The flags that a user sets, for which glTF has no place. Copied nodes take them along in their
 * scenes' extras, which a paste leaves behind.
 */
public final class Marks {
  private static final String KEY = "dioramaMarks";
  private static final List<Flag> ALL =
      List.of(Flag.HIDDEN, Flag.LOCKED, Flag.NOT_EXPORTED, Flag.INSTANCED, Flag.NEVER_INSTANCED);

  private Marks() {}

  /** {@code numbering} leads from the document's nodes to the model's. */
  public static Model noted(Model model, Numbering numbering, Document document) {
    JsonObject marks = JsonObject.EMPTY;
    for (Flag flag : ALL) {
      IntStream nodes =
          IntStream.range(0, numbering.size())
              .filter(node -> document.is(flag, numbering.oldId(node)));
      marks = marks.with(flag.name(), Json.array(nodes.mapToObj(Json::of)));
    }
    JsonObject rest = JsonObject.EMPTY.with("extras", JsonObject.EMPTY.with(KEY, marks));
    ModelEditor result = model.edit();
    result.scenes().replaceAll(scene -> new Scene(scene.roots(), rest));
    return result.build();
  }

  /** Sets those of a model whose nodes have been appended to the draft's, from {@code first} on. */
  public static void restore(Model model, Draft draft, int first) {
    for (Scene scene : model.scenes()) {
      JsonCursor marks = JsonCursor.of(KEY, scene.rest().object("extras").get(KEY));
      for (Flag flag : ALL) {
        for (JsonCursor node : marks.get(flag.name()).elements()) {
          draft.set(flag, first + node.index(model.nodes().size(), "nodes"), true);
        }
      }
    }
  }
}
