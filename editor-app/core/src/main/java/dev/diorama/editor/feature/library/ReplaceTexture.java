package dev.diorama.editor.feature.library;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.nio.file.Path;

@Doc("Puts another picture in a library texture, for all that use it.")
public record ReplaceTexture(@Doc(required = true) @Ref(Kind.IMAGE) int texture, Path path)
    implements Task {
  @Override
  public String activity() {
    return "Reading " + FileNames.name(path);
  }

  @Override
  public Change prepare(Context context) {
    return new ReplaceImage(
        Targets.require(context.document(), EntityType.IMAGE, texture), SourceFiles.image(path));
  }
}
