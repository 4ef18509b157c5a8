package dev.diorama.editor.project;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.GltfComponents;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.feature.recipe.Instance;
import dev.diorama.editor.feature.recipe.Recipe;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.recipe.Regeneration;
import dev.diorama.editor.feature.recipe.Region;
import dev.diorama.editor.feature.recipe.Variant;
import dev.diorama.editor.feature.scatter.Habitat;
import dev.diorama.editor.feature.scatter.ScatterLayout;
import dev.diorama.editor.feature.scatter.ScatterPlanner;
import dev.diorama.editor.feature.scatter.Scattering;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.RecordType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * The scatters of formats 1 and 2. Their instances as they stand become their results, so they open
 * as they were saved. The bit of {@link Flag#GENERATED} then meant "changed by hand".
 */
final class LegacyScatters {
  private final Draft draft;
  private final Document stored;
  private final IntColumn places;
  private final Map<Integer, Integer> roots;
  private final Map<Integer, Scattering> recipes = new LinkedHashMap<>();

  /**
   * {@code places} has each instance's key of 31 bits, and {@code roots} each library model's root
   * by its id.
   */
  LegacyScatters(Draft draft, IntColumn places, Map<Integer, Integer> roots) {
    this.draft = draft;
    this.stored = draft.settle();
    this.places = places;
    this.roots = roots;
  }

  void add(int root, JsonCursor json, BiFunction<JsonCursor, Kind, Ids> ids) {
    double[] scale = json.get("scale").precise(new double[] {1, 1});
    JsonCursor gallery = json.get("gallery");
    Ids pictures =
        Ids.of(
            gallery.get("pictures").elements().stream()
                .mapToInt(picture ->
                    picture.get("image").index(stored.size(EntityType.IMAGE), "images")));
    recipes.put(
        root,
        new Scattering(
            layout(json.get("layout")),
            json.get("models").elements().stream()
                .map(each ->
                    new Scattering.Choice(
                        roots.getOrDefault(each.get("model").natural(), -1),
                        each.get("weight").precise()))
                .toList(),
            ids.apply(json.get("layout").get("surfaces"), Kind.NODE),
            ids.apply(json.get("avoided"), Kind.NODE),
            Math.max(json.get("margin").precise(), 0),
            json.get("seed").integer(),
            Math.clamp(json.get("turn").precise(), 0, 180),
            Math.max(scale[0], 1e-6),
            Math.max(scale[1], 1e-6),
            Math.clamp(json.get("lean").precise(), 0, 1),
            ids.apply(json.get("images"), Kind.IMAGE),
            gallery.exists()
                ? new Scattering.Gallery(
                    pictures,
                    -1,
                    gallery.get("slot").natural(),
                    gallery.get("fit").choice(Scattering.Fit.CROP))
                : null,
            Habitat.ANYWHERE));
  }

  private static ScatterLayout layout(JsonCursor json) {
    JsonObject members = json.object().without("surfaces");
    if (json.get("type").text().equals("grid")) {
      double[] step = json.get("step").precise(new double[] {1, 1});
      members =
          members.without("step").with("stepX", Json.of(step[0])).with("stepZ", Json.of(step[1]));
    }
    return (ScatterLayout)
        RecordType.of(Scattering.class)
            .member("layout")
            .type()
            .read(new JsonCursor(json.parent(), json.step(), members), Naming.NONE);
  }

  void finish() {
    stored.flags().forEachRow(node -> draft.set(Flag.GENERATED, node, false));
    recipes
        .keySet()
        .forEach(root -> instances(root).forEach(node -> draft.set(Flag.GENERATED, node, true)));
    recipes.forEach(this::adopt);
  }

  private IntStream instances(int root) {
    return stored.nodes().children(root).stream().filter(node -> places.get(node) >= 0);
  }

  private void adopt(int root, Scattering recipe) {
    draft.settle();
    List<Recipe.Plan> plans = plans(root, recipe);
    Map<Long, Long> ids = new HashMap<>();
    if (!plans.isEmpty()) {
      new ScatterPlanner(recipe, draft, root).candidates().forEach(id -> ids.put(id >>> 33, id));
    }
    Map<Long, Instance> made = new HashMap<>();
    if (instances(root).anyMatch(this::wasChanged)) {
      plans.forEach(
          plan -> plan.maker().apply(null).forEach(instance -> made.put(instance.id(), instance)));
    }
    Map<Long, Instance> results = new LinkedHashMap<>();
    instances(root)
        .forEach(node -> {
          long id = ids.getOrDefault((long) places.get(node), (long) places.get(node));
          Instance instance =
              wasChanged(node) ? asMade(node, id, made.get(id)) : asItStands(node, id);
          boolean isFirst = results.putIfAbsent(id, instance) == null;
          draft.set(Flag.GENERATED, node, isFirst);
          if (isFirst) {
            draft.setKey(EntityType.NODE, node, Keys.derive(stored.key(root), id));
            draft.setOrder(EntityType.NODE, node, 0);
          }
        });
    Scattering.COMPONENT.set(draft, root, recipe);
    Region region =
        Region.of(Regeneration.WHOLE, Regeneration.hash(plans), List.copyOf(results.values()));
    Recipes.RESULTS.set(draft, root, List.of(region));
    // A region rounds rotations, and no row must differ from it by that.
    draft.settle();
    region.forEach(instance -> {
      int node = draft.find(EntityType.NODE, Keys.derive(stored.key(root), instance.id()));
      if (!wasChanged(node)) {
        GltfComponents.ROTATION.set(draft, node, instance.rotation());
      }
    });
  }

  /** None if it cannot be made any more, and then stays as it is. */
  private List<Recipe.Plan> plans(int root, Scattering recipe) {
    try {
      return World.of(draft).isPresent(root)
          ? recipe.plan(draft, root).orElse(List.of())
          : List.of();
    } catch (Refusal _) {
      return List.of();
    }
  }

  private boolean wasChanged(int node) {
    return stored.is(Flag.GENERATED, node) && !stored.isDeleted(node);
  }

  /**
   * What the user changed is what differs from this; if the recipe no longer makes it, everything
   * does.
   */
  private Instance asMade(int node, long id, @Nullable Instance made) {
    return made == null
        ? new Instance(
            id,
            Variant.of(stored.placedModel(node)),
            nameOf(node),
            new Vector3d(),
            new Quaterniond(),
            new Vector3d(1))
        : new Instance(
            id,
            made.variant(),
            made.name().isEmpty() ? nameOf(node) : made.name(),
            made.position(),
            made.rotation(),
            made.scale());
  }

  private Instance asItStands(int node, long id) {
    Nodes nodes = stored.nodes();
    List<Variant.Part> parts = new ArrayList<>();
    nodes.descend(
        Ids.of(node),
        row -> {
          int template = stored.template(row);
          boolean hasOwnMesh = nodes.mesh(row) != nodes.mesh(template);
          if (template >= 0
              && !stored.isDeleted(row)
              && (hasOwnMesh || !stored.look(row).equals(stored.look(template)))) {
            parts.add(
                new Variant.Part(template, hasOwnMesh ? nodes.mesh(row) : -1, stored.look(row)));
          }
          return true;
        });
    return new Instance(
        id,
        new Variant(stored.placedModel(node), parts, JsonObject.EMPTY),
        nameOf(node),
        nodes.translation(node, new Vector3d()),
        nodes.rotation(node, new Quaterniond()),
        nodes.scale(node, new Vector3d()));
  }

  /** An erased instance had lost its name. */
  private String nameOf(int node) {
    return stored.nodes().name(node).isEmpty() ? "instance" : stored.nodes().name(node);
  }
}
