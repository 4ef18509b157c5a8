package dev.diorama.editor.feature.recipe;

import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.GltfComponents;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.Origins;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values that a row gets from elsewhere: from its template, and over those from the recipe that
 * made it. Whatever differs from them is the user's override.
 *
 * @param template -1 if it is no copy
 * @param isRoot whether it is the root of its placement or instance
 */
public record Baseline(
    Document document, int template, boolean isRoot, @Nullable Instance instance) {
  /** It searches the recipe's results, so it is for a few nodes. */
  public static Baseline of(Document document, int node) {
    int maker = Recipes.maker(document, node);
    int whole = document.whole(node);
    long id = Keys.placeOf(document.key(whole), document.key(maker));
    Instance instance =
        Recipes.results(document, maker).stream()
            .map(region -> region.find(id))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    return of(document, node, instance);
  }

  /** For a node of this instance, or with null of none. */
  public static Baseline of(Document document, int node, @Nullable Instance instance) {
    int template = document.template(node);
    return new Baseline(
        document, template, template < 0 || document.placement(node) == node, instance);
  }

  /** Whether the user can override it. The others say what a row is, not how it is. */
  public static boolean isValue(Component<?> component) {
    return component != Flag.DELETED
        && component != Flag.TEMPLATE
        && component != Flag.GENERATED
        && !component.equals(Origins.OF_MODEL)
        && !component.equals(Origins.OF_PREFAB);
  }

  @SuppressWarnings("unchecked")
  public <T> @Nullable T value(Component<T> component) {
    return instance == null || component instanceof Flag
        ? inherited(component)
        : (T) generated(component, instance);
  }

  private <T> @Nullable T inherited(Component<T> component) {
    return inherits(component) ? component.get(document, template) : null;
  }

  private boolean inherits(Component<?> component) {
    return template >= 0 && component.scope().isInheritedBy(isRoot);
  }

  private @Nullable Object generated(Component<?> component, Instance made) {
    if (GltfComponents.MESH.equals(component)) {
      Variant.Part part = made.variant().part(template);
      return part == null || part.mesh() < 0 ? inherited(component) : (Object) part.mesh();
    } else if (Look.COMPONENT.equals(component)) {
      Variant.Part part = made.variant().part(template);
      return part == null ? inherited(component) : part.look().isPlain() ? null : part.look();
    } else if (!isRoot) {
      return inherited(component);
    } else if (GltfComponents.NAME.equals(component)) {
      return made.nameIn(document);
    } else if (GltfComponents.POSITION.equals(component)) {
      return made.position().equals(0, 0, 0) ? null : made.position();
    } else if (GltfComponents.ROTATION.equals(component)) {
      return made.rotation().equals(0, 0, 0, 1) ? null : made.rotation();
    } else if (GltfComponents.SCALE.equals(component)) {
      return made.scale().equals(1, 1, 1) ? null : made.scale();
    } else if (GltfComponents.MEMBERS.equals(component) && made.variant().hasMembers()) {
      return made.variant().membersOver(document.nodes().rest(template));
    }
    return inherited(component);
  }

  public <T> boolean isOverridden(Component<T> component, int node) {
    if (instance != null && !(component instanceof Flag)) {
      return !component.same(component.get(document, node), value(component));
    }
    return inherits(component)
        ? !component.same(document, node, document, template)
        : component.has(document, node);
  }

  public <T> void giveTo(Draft draft, int node, Component<T> component) {
    component.set(draft, node, value(component));
  }
}
