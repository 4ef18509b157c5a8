package dev.diorama.editor.feature.library;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.UnusedEntries;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.BitSet;
import java.util.Objects;

@Doc("Takes a model out of the library. It is refused while the model is in use.")
public record RemoveModel(@Doc(required = true) @Ref(model = true) int model) implements Edit {
  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    LibraryModel chosen = document.library().require(model);
    BitSet template = new BitSet();
    document
        .nodes()
        .descend(
            Ids.of(model),
            row -> {
              template.set(row);
              return true;
            });
    if (template.intersects(document.copiedOriginals())) {
      throw new Refusal("%s is in the scene. Delete its copies first.".formatted(chosen.name()));
    }
    document.components(EntityType.NODE).stream()
        .filter(each -> each.type().hasReferences() && each.column(document) instanceof Column)
        .forEach(each -> refuseUsers(each, document, chosen, template));
    draft.delete(model);
    Library.DEFINITION.set(draft, model, null);
    Library.IMPORTED.set(draft, model, null);
    UnusedEntries.apply(document, draft);
  }

  private static <T> void refuseUsers(
      Component<T> component, Document document, LibraryModel model, BitSet template) {
    IdentityMemo<T, Boolean> uses =
        new IdentityMemo<>(value -> {
          boolean[] found = {false};
          component
              .type()
              .forEachReference(
                  value, (kind, row) -> found[0] |= kind == Kind.NODE && row == model.root());
          return found[0];
        });
    component
        .column(document)
        .forEachRow(node -> {
          if (!document.isDeleted(node)
              && !template.get(node)
              && uses.apply(Objects.requireNonNull(component.get(document, node)))) {
            throw new Refusal(
                "%s is used by %s, for its collision or in its recipe. Change that first."
                    .formatted(model.name(), NodeNames.of(document, node)));
          }
        });
  }
}
