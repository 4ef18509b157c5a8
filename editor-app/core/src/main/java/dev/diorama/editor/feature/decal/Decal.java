package dev.diorama.editor.feature.decal;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.feature.recipe.GeneratedMeshes;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.feature.recipe.InputMeshes;
import dev.diorama.editor.feature.recipe.Instance;
import dev.diorama.editor.feature.recipe.Recipe;
import dev.diorama.editor.feature.recipe.RecipeComponent;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.spatial.WorldCache;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The recipe of a decal: a picture that is projected along its node's -Z, on the faces in a box
 * about the origin.
 */
public record Decal(
    @Doc("The picture. Its alpha counts.") @Ref(Kind.IMAGE) int texture,
    @Doc("Multiplies its colour and its alpha.") Rgba tint,
    @Doc(value = "Along its own X axis.", unit = "m", min = 0.001, max = 10_000, otherwise = "1")
        double width,
    @Doc(value = "Along its own Y axis.", unit = "m", min = 0.001, max = 10_000, otherwise = "1")
        double height,
    @Doc(
            value = "How far it reaches before and behind its origin.",
            unit = "m",
            min = 0.001,
            max = 10_000,
            otherwise = "0.25")
        double reach,
    @Doc(
            value = "What it lies on, and follows. Moving or resizing it chooses them anew.",
            label = "Surfaces")
        @Ref
        Ids over)
    implements Recipe {
  public static final RecipeComponent<Decal> COMPONENT =
      new RecipeComponent<>("decal", Decal.class);

  Bounds box() {
    return new Bounds(-width / 2, -height / 2, -reach, width / 2, height / 2, reach);
  }

  @Override
  public void adjust(Document before, Draft draft, int root) {
    World old = WorldCache.of(draft.context()).world(before);
    World world = World.of(draft);
    if (!world.isPresent(root)) {
      return;
    }
    Matrix4x3d place = world.matrix(root, new Matrix4x3d());
    Decal was = old.isPresent(root) ? COMPONENT.get(before, root) : null;
    if (was == null
        || !was.box().equals(box())
        || !place.equals(old.matrix(root, new Matrix4x3d()))) {
      COMPONENT.set(draft, root, withSurfaces(surfacesIn(draft, box().transformed(place))));
    }
  }

  private Decal withSurfaces(Ids surfaces) {
    return new Decal(texture, tint, width, height, reach, surfaces);
  }

  /** The whole models and recipes that reach into a box, in the order of their keys. */
  private static Ids surfacesIn(Draft draft, Bounds box) {
    Document document = draft.before();
    SortedSet<Integer> found =
        new TreeSet<>(Comparator.comparing(document::key, Long::compareUnsigned));
    IntPredicate isSurface = Recipes.surfaces(document);
    SceneIndex.of(draft)
        .forEachIntersecting(
            box,
            node -> {
              if (isSurface.test(node)) {
                found.add(Recipes.whole(document, document.whole(node)));
              }
            });
    return Ids.of(found.stream().mapToInt(node -> node));
  }

  @Override
  public Optional<List<Plan>> plan(Draft draft, int root) {
    Document document = draft.before();
    List<InputMeshes.Placed> surfaces =
        new InputMeshes(World.of(draft), root, over, maker -> COMPONENT.has(document, maker))
            .all().stream().filter(each -> each.box().intersects(box())).toList();
    InputHash inputs =
        InputHash.START
            .with(withSurfaces(Ids.EMPTY), COMPONENT.type(), document)
            .with(InputMeshes.hash(surfaces));
    return Optional.of(List.of(new Plan(0, inputs.value(), () -> projected(draft, surfaces))));
  }

  private List<Instance> projected(Draft draft, List<InputMeshes.Placed> surfaces) {
    JsonObject material =
        GeneratedMeshes.dielectric("decal", 0.8).with("alphaMode", Material.AlphaMode.BLEND.name());
    var slot =
        new GeneratedMeshes.Slot(
            DecalMesher.project(this, draft.before().model(), surfaces),
            SlotLook.PLAIN.withImage(texture).withTint(tint));
    return new GeneratedMeshes(draft, material)
        .instance(0, "projection", new Vector3d(), List.of(slot));
  }

  static List<Field<?>> fields() {
    return Field.ofRecord("decal.", EntityType.NODE, Decal.class, FieldAccess.of(COMPONENT));
  }

  @Override
  public List<Field<?>> surfaceFields(World world, int root, Vector3dc point, EditContext context) {
    return fields();
  }

  @Override
  public boolean isSurface() {
    return false;
  }

  @Override
  public boolean isOnePiece() {
    return true;
  }
}
