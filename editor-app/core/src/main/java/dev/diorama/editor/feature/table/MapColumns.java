package dev.diorama.editor.feature.table;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;

@Doc("Reads a table's rows again with other columns, around the changes made by hand.")
public record MapColumns(
    @Doc(required = true) @Ref int node,
    @Doc(value = "As for `table`.", otherwise = "{}") TableColumns columns,
    @Doc("For the rows that name none.") @Ref(model = true) int model)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    String name =
        NodeNames.of(draft.before(), Targets.require(draft.before(), EntityType.NODE, node));
    TableRecipe table = TableRecipe.COMPONENT.get(draft.before(), node);
    if (table == null) {
      throw new Refusal("%s is no table.".formatted(name));
    }
    Refusal.withContext(
        name, () -> table.withSource(table.content(), columns, model).validateAndSet(draft, node));
  }
}
