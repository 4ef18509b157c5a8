package dev.diorama.editor.feature.table;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Feature;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.feature.conflict.Conflict;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.feature.recipe.Instance;
import dev.diorama.editor.feature.recipe.Recipe;
import dev.diorama.editor.feature.recipe.RecipeComponent;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.scatter.SurfaceProjector;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The recipe of a spreadsheet. It holds the file, so that the project does not need it.
 *
 * @param model that of the rows which name none, or -1
 * @param models those that its rows name, which are thus kept and followed
 * @param textures likewise
 * @param lights those that it has made for its rows
 */
public record TableRecipe(
    Blob content,
    @Doc(otherwise = "{}") TableColumns columns,
    @Ref(model = true) int model,
    @Ref(model = true) Ids models,
    @Ref(Kind.IMAGE) Ids textures,
    @Ref(Kind.LIGHT) Ids lights,
    @Doc(
            value =
                "The surfaces that the rows stand on, such as a terrain. Each y is then a height above them.",
            label = "Surfaces")
        @Ref
        Ids over)
    implements Recipe.OfFile {
  public static final RecipeComponent<TableRecipe> COMPONENT =
      new RecipeComponent<>("table", TableRecipe.class);

  public static final Feature FEATURE =
      new Feature(
          "Spreadsheets",
          List.of(COMPONENT),
          () ->
              Field.ofRecord(
                  "table.", EntityType.NODE, TableRecipe.class, FieldAccess.of(COMPONENT)),
          List.of(),
          List.of(AddTable.class, MapColumns.class));

  /** The last table that was checked, whose instances its regeneration is about to ask for. */
  private static final class Checked {
    @Nullable TableRecipe table;
    List<Instance> instances = List.of();
  }

  static TableRecipe of(Blob content, TableColumns columns, int model) {
    return new TableRecipe(content, columns, model, Ids.EMPTY, Ids.EMPTY, Ids.EMPTY, Ids.EMPTY);
  }

  TableRecipe withSource(Blob content, TableColumns columns, int model) {
    return new TableRecipe(content, columns, model, models, textures, lights, over);
  }

  TableRecipe withInputs(Ids models, Ids textures, Ids lights) {
    return new TableRecipe(content, columns, model, models, textures, lights, over);
  }

  @Override
  public void reload(Draft draft, int node, Path file, Blob fresh) {
    Refusal.withContext(file, () -> withSource(fresh, columns, model).validateAndSet(draft, node));
    Library.RECIPE_SOURCE.set(draft, node, Source.of(file, fresh));
    // If both branches changed the file, git has merged it, and it has the changes of both.
    Conflict.settle(draft, node, List.of(COMPONENT.member(), "content"));
  }

  /** Checks every row first, and returns how many there are. */
  int validateAndSet(Draft draft, int node) {
    draft.settle();
    TableRows rows = new TableRows(this, draft);
    Checked checked = draft.context().cache(Checked.class, Checked::new);
    checked.instances = rows.instances();
    checked.table = rows.withInputs();
    COMPONENT.set(draft, node, checked.table);
    return checked.instances.size();
  }

  @Override
  public Optional<List<Plan>> plan(Draft draft, int root) {
    Document document = draft.before();

    InputHash hash = InputHash.START.with(this, COMPONENT.type(), document);
    for (int each : models.plus(model).stream().filter(document.library()::isModel).toArray()) {
      hash = hash.withSlots(document, each);
    }
    SurfaceProjector surfaces = SurfaceProjector.onto(over, draft, root);
    long inputs = (over.isEmpty() ? hash : hash.with(surfaces.hash())).value();
    if (Recipes.results(document, root).stream().anyMatch(region -> region.inputs() == inputs)) {
      return Optional.empty();
    }
    try {
      List<Instance> instances = instances(draft);
      return Optional.of(
          List.of(
              new Plan(0, inputs, () -> over.isEmpty() ? instances : raised(instances, surfaces))));
    } catch (Refusal e) {
      // A texture that it names has been unloaded, say, which is no reason to refuse that edit.
      draft
          .report()
          .tell(
              "%s stays as it was, since %s"
                  .formatted(NodeNames.of(document, root), e.getMessage()));
      return Optional.empty();
    }
  }

  @Override
  public IntStream watched(Document document, int root) {
    return SurfaceProjector.watched(over, document);
  }

  private static List<Instance> raised(List<Instance> instances, SurfaceProjector surfaces) {
    return instances.stream()
        .map(each -> {
          Vector3dc at = each.position();
          Vector3d above = new Vector3d(at).add(0, surfaces.height(at.x(), at.z()), 0);
          return Instance.rounded(
              each.id(), each.variant(), each.name(), above, each.rotation(), each.scale());
        })
        .toList();
  }

  @SuppressWarnings("ReferenceEquality")
  private List<Instance> instances(Draft draft) {
    Checked checked = draft.context().cache(Checked.class, Checked::new);
    List<Instance> instances =
        checked.table == this ? checked.instances : new TableRows(this, draft).instances();
    checked.table = null;
    checked.instances = List.of();
    return instances;
  }
}
