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
    T inherited =
        template >= 0 && component.scope().isInheritedBy(isRoot)
            ? component.get(document, template)
            : null;
    return instance == null || component instanceof Flag
        ? inherited
        : (T) generated(component, instance, inherited);
  }

  private @Nullable Object generated(
      Component<?> component, Instance made, @Nullable Object inherited) {
    if (component.equals(GltfComponents.MESH) || component.equals(Look.COMPONENT)) {
      Variant.Part part = made.variant().part(template);
      if (part == null || (component.equals(GltfComponents.MESH) && part.mesh() < 0)) {
        return inherited;
      }
      return component.equals(GltfComponents.MESH)
          ? (Object) part.mesh()
          : part.look().isPlain() ? null : part.look();
    } else if (!isRoot) {
      return inherited;
    } else if (component.equals(GltfComponents.NAME)) {
      return made.nameIn(document);
    } else if (component.equals(GltfComponents.POSITION)) {
      return made.position().equals(0, 0, 0) ? null : made.position();
    } else if (component.equals(GltfComponents.ROTATION)) {
      return made.rotation().equals(0, 0, 0, 1) ? null : made.rotation();
    } else if (component.equals(GltfComponents.SCALE)) {
      return made.scale().equals(1, 1, 1) ? null : made.scale();
    } else if (component.equals(GltfComponents.MEMBERS) && made.variant().hasMembers()) {
      return made.variant().membersOver(document.nodes().rest(template));
    }
    return inherited;
  }

  public boolean isOverridden(Component<?> component, int node) {
    if (instance != null && !(component instanceof Flag)) {
      return !Objects.equals(component.get(document, node), value(component));
    }
    boolean inherits = template >= 0 && component.scope().isInheritedBy(isRoot);
    return inherits
        ? !component.same(document, node, document, template)
        : component.has(document, node);
  }

  public <T> void giveTo(Draft draft, int node, Component<T> component) {
    component.set(draft, node, value(component));
  }
}
