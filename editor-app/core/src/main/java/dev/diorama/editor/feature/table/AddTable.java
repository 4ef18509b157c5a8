package dev.diorama.editor.feature.table;

import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.joml.Vector3d;

@Doc(
    label = "Table",
    value =
        "Adds a group with an instance for each row of a CSV file, named by its id. A row's model can also be `marker`, `volume`, `point light`, `spot light` or `area light`. It follows the file as a source. Answers with its key as `node`.")
public record AddTable(
    Path path,
    @Doc("If left out, the file's.") String name,
    @Doc(
            value =
                "The headings of the columns that are not called `id`, `model`, `x` and so on. With \"\", no column says it.",
            otherwise = "{}")
        TableColumns columns,
    @Doc("For the rows that name none.") @Ref(model = true) int model)
    implements Task {
  @Override
  public String activity() {
    return "Reading " + FileNames.name(path);
  }

  @Override
  public Change prepare(Context context) {
    Blob content = Blob.read(path);
    try {
      return new Adding(this, path.toRealPath(), content);
    } catch (IOException e) {
      throw Refusal.cannot("read", path, e);
    }
  }

  private record Adding(AddTable asked, Path file, Blob content) implements Change {
    @Override
    public String label() {
      return "Add table";
    }

    @Override
    public Set<Path> filesRead() {
      return Set.of(file);
    }

    @Override
    public void apply(Draft draft) {
      int node =
          draft.addNode(
              asked.name.isEmpty() ? FileNames.stem(asked.path) : asked.name, "", new Vector3d());
      TableRecipe.of(content, asked.columns, asked.model).reload(draft, node, file, content);
    }
  }
}
