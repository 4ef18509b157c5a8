package dev.diorama.editor.workspace.script;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.library.FileType;
import dev.diorama.editor.feature.table.TableWriter;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Doc;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

@Doc(
    "Writes placed models as a CSV file that `table` reads, with their places in the world and their properties. Answers with the number of `rows`.")
public record ExportTable(
    Path path, @Doc("With all under them. If left out, the whole scene.") @Nullable Targets nodes)
    implements Output {
  @Override
  public JsonObject write(State state, ScriptHost host, Consumer<String> warn) {
    if (!FileType.TABLE.matches(path)) {
      throw new Refusal("%s: a table's name must end in .csv or .tsv.".formatted(path));
    }
    host.exporter().refuseToReplaceInput(state.document(), path);
    Ids chosen =
        nodes == null ? state.document().roots() : nodes.topsIn(state.draft(new EditContext()));
    return JsonObject.EMPTY.with(
        "rows", new TableWriter(World.of(state.document()), chosen).write(path, warn));
  }
}
