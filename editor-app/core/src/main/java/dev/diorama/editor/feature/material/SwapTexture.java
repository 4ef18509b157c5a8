package dev.diorama.editor.feature.material;

import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;

@Doc("Shows one library texture wherever another was shown. Both stay in the library.")
public record SwapTexture(
    @Doc(required = true) @Ref(Kind.IMAGE) int from, @Doc(required = true) @Ref(Kind.IMAGE) int to)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    Targets.require(draft.before(), EntityType.IMAGE, to);
    draft.renumberReferences(
        each -> !Library.COMPONENTS.contains(each),
        (kind, id) -> kind == Kind.IMAGE && id == from ? to : id);
  }
}
