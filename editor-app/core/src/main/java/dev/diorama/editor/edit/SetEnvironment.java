package dev.diorama.editor.edit;

import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Environment;
import java.util.function.UnaryOperator;

/** Changes the environment's settings, as they are when the edit is applied. */
public record SetEnvironment(String label, UnaryOperator<JsonObject> change) implements Edit {
  public static SetEnvironment of(
      String label, Environment.Dial dial, UnaryOperator<Float> change) {
    return new SetEnvironment(
        label, settings -> dial.set(settings, change.apply(dial.in(settings))));
  }

  @Override
  public void apply(Draft draft) {
    JsonObject before = Environment.settings(draft.before());
    JsonObject after = change.apply(before);
    if (!after.equals(before)) {
      draft.setPreference(Environment.PREFERENCE, after);
    }
  }
}
