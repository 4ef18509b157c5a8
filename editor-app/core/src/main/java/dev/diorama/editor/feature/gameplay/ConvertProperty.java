package dev.diorama.editor.feature.gameplay;

import dev.diorama.assets.json.Json;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;

@Doc("Changes the type of a property, keeping each node's value as far as that can be done.")
public record ConvertProperty(Targets nodes, @Doc(required = true) String name, PropertyType type)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    GameplayFeature.property(name)
        .access()
        .change(draft, nodes.in(draft), own -> own == Json.Literal.NULL ? own : type.convert(own));
  }
}
