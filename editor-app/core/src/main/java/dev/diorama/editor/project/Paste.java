package dev.diorama.editor.project;

import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.feature.hierarchy.CopiedNodes;
import dev.diorama.editor.feature.library.Outcome;
import dev.diorama.editor.value.Doc;
import java.nio.file.Path;

@Doc(
    "Puts the nodes of a file among the roots, under new names, and selects them. Answers with their keys as `nodes`.")
public record Paste(@Doc("A project or a glTF file, such as the one that Copy writes.") Path path)
    implements Task {
  @Override
  public String activity() {
    return "Pasting";
  }

  @Override
  public Change prepare(Context context) {
    Outcome<Document> read = Opener.open(path, context.access(), context.progress());
    read.warnings().forEach(context.warn());
    return new CopiedNodes(read.value());
  }
}
