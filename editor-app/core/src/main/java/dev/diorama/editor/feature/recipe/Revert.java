package dev.diorama.editor.feature.recipe;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.GltfComponents;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Spelling;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

@Doc(
    "Takes back what was changed by hand in the parts of a model or a prefab, or in a recipe's instances. A recipe's group gets its erased instances back, and a placement its deleted parts.")
public record Revert(
    Targets nodes,
    @Doc("Only this, such as `position`, `look` or `name`. If left out, everything.") String member)
    implements Edit {
  /**
   * The components in which a node differs from its model, prefab or recipe. A placement's own name
   * and place are no overrides.
   */
  public static List<Component<?>> overrides(Document document, int node) {
    return overrides(Baseline.of(document, node), node, document.components(EntityType.NODE));
  }

  /** Whether it has deleted parts or erased instances, which reverting everything brings back. */
  public static boolean hasDeleted(Document document, int node) {
    return (document.template(node) >= 0 || Recipes.RESULTS.has(document, node))
        && document.nodes().children(node).stream()
            .anyMatch(child ->
                document.isDeleted(child)
                    && (document.is(Flag.GENERATED, child) || isLivePart(document, child)));
  }

  private static boolean isLivePart(Document document, int node) {
    return document.isInPlace(node) && !document.isDeleted(document.template(node));
  }

  private static List<Component<?>> overrides(
      Baseline baseline, int node, List<Component<?>> among) {
    return among.stream()
        .filter(each ->
            baseline.instance() != null
                ? each.scope().isInheritedBy(false)
                : baseline.template() >= 0 && each.scope().isInheritedBy(baseline.isRoot()))
        .filter(each -> baseline.isOverridden(each, node))
        .toList();
  }

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    if (!member.isEmpty()) {
      Spelling.require(
          member,
          "member",
          Stream.concat(document.components(EntityType.NODE).stream(), Stream.of(Look.COMPONENT))
              .toList(),
          Component::member);
    }
    List<Component<?>> chosen =
        document.components(EntityType.NODE).stream()
            .filter(each -> member.isEmpty() || each.member().equals(member))
            .toList();
    Baselines baselines = new Baselines(document);
    nodes
        .in(draft)
        .forEach(node -> {
          Baseline baseline = baselines.of(node);
          overrides(baseline, node, chosen).stream()
              .filter(each ->
                  !GltfComponents.TRANSFORM.contains(each)
                      || baseline.isRoot()
                      || document.isInPlace(node))
              .forEach(each -> baseline.giveTo(draft, node, each));
          if (member.isEmpty()) {
            document.nodes().children(node).stream()
                .filter(document::isDeleted)
                .forEach(child -> restore(draft, child, baselines.of(child)));
          }
        });
  }

  /** Brings back deleted parts or erased instances, as their template or their recipe has them. */
  public static void restore(Draft draft, IntStream deleted) {
    Baselines baselines = new Baselines(draft.before());
    deleted.forEach(node -> restore(draft, node, baselines.of(node)));
  }

  private static void restore(Draft draft, int deleted, Baseline top) {
    Document document = draft.before();
    if (top.instance() == null && !isLivePart(document, deleted)) {
      return;
    }
    document
        .nodes()
        .descend(
            Ids.of(deleted),
            row -> {
              boolean isOwn = row == deleted || isLivePart(document, row);
              if (isOwn) {
                Baseline baseline = Baseline.of(document, row, top.instance());
                draft.set(Flag.DELETED, row, false);
                document.components(EntityType.NODE).stream()
                    .filter(Baseline::isValue)
                    .forEach(each -> baseline.giveTo(draft, row, each));
              }
              return isOwn;
            });
  }
}
