package dev.diorama.editor.feature.prefab;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.GltfComponents;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import dev.diorama.editor.value.Spelling;

@Doc(
    "Gives a prefab what one of its placed parts has changed, so that the other placements follow.")
public record ApplyOverride(
    @Doc(required = true) @Ref int node,
    @Doc(value = "Such as `position`, `look` or `name`, as for `revert`.", required = true)
        String member)
    implements Edit {
  /** Whether the prefab could take this of a node. */
  public static boolean canTake(Document document, int node, Component<?> component) {
    boolean isRoot = document.prefabs().placement(node) == node;
    return document.prefabs().original(node) >= 0
        && !document.isDeleted(document.template(node))
        && component.scope().isInheritedBy(isRoot)
        && (!GltfComponents.TRANSFORM.contains(component) || document.isInPlace(node));
  }

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Component<?> component =
        Spelling.require(member, "member", document.components(EntityType.NODE), Component::member);
    if (!canTake(document, Targets.require(document, EntityType.NODE, node), component)) {
      throw new Refusal(
          "The %s of %s does not come from a prefab."
              .formatted(member, NodeNames.of(document, node)));
    }
    component.copy(draft, document.template(node), document, node);
  }
}
