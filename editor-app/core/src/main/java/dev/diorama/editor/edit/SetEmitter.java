package dev.diorama.editor.edit;

import dev.diorama.assets.animation.Emitter;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Draft;
import java.util.function.UnaryOperator;

/** Changes the JSON of each selected emitter. A result that is past a limit is refused. */
public record SetEmitter(String label, UnaryOperator<JsonObject> change)
    implements Edit.OnSelection {
  @Override
  public void apply(Draft draft) {
    for (int node : draft.selection().stream().toArray()) {
      JsonObject rest = draft.before().nodes().rest(node);
      if (Emitter.in(JsonCursor.of("", rest)).exists()) {
        JsonObject changed = Emitter.update(rest, change);
        if (!Emitter.of(JsonCursor.of("", changed)).equals(Emitter.of(JsonCursor.of("", rest)))) {
          draft.nodes().setRest(node, changed);
        }
      }
    }
  }
}
