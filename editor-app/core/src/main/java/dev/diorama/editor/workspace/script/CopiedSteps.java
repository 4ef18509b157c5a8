package dev.diorama.editor.workspace.script;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Command;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.History;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.Select;
import dev.diorama.editor.value.Naming;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Steps of the history as the lines of a script that does the same. */
public final class CopiedSteps {
  private CopiedSteps() {}

  public static String text(List<History.Step> steps) {
    EditContext context = new EditContext();
    StringBuilder text = new StringBuilder();
    for (History.Step step : steps) {
      Document before = step.before().document();
      Naming naming =
          new StepNaming(
              before,
              new ScriptNaming(before, context),
              new ScriptNaming(step.after().document(), context));
      List<Command> commands = new ArrayList<>(step.change().commands());
      if (!commands.isEmpty()
          && CommandRegistry.write(commands.getFirst(), before, naming)
              .text("nodes")
              .equals(Targets.WORD)) {
        commands.addFirst(new Select(Targets.of(step.before().selection())));
      }
      commands.forEach(command ->
          text.append(JsonText.write(CommandRegistry.write(command, before, naming))).append('\n'));
    }
    return text.toString();
  }

  /** Names things as they were before a step, and those that it made as they were after it. */
  private record StepNaming(Document before, Naming old, Naming fresh) implements Naming {
    @Override
    public @Nullable Json name(Kind kind, int row) {
      return (row < before.size(EntityType.of(kind)) ? old : fresh).name(kind, row);
    }

    @Override
    public @Nullable Json nameModel(int root) {
      return (before.library().isModel(root) ? old : fresh).nameModel(root);
    }

    @Override
    public int find(Kind kind, JsonCursor name) {
      return fresh.find(kind, name);
    }
  }
}
