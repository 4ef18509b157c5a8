package dev.diorama.editor.feature.gameplay;

import dev.diorama.assets.json.Json;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;

@Doc("Gives a property to those of the nodes that lack it.")
public record AddProperty(
    Targets nodes, @Doc(required = true) String name, @Doc(required = true) Json value)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    GameplayFeature.property(name)
        .access()
        .change(draft, nodes.in(draft), own -> own == Json.Literal.NULL ? value : own);
  }
}
