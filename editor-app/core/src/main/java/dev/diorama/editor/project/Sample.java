package dev.diorama.editor.project;

import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.assets.builtin.SampleImage;
import dev.diorama.assets.builtin.SampleModel;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.CurvePoint;
import dev.diorama.editor.feature.decal.AddText;
import dev.diorama.editor.feature.gameplay.Collision;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.feature.library.ImageFile;
import dev.diorama.editor.feature.library.LibraryUpdate;
import dev.diorama.editor.feature.library.ModelFile;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.road.AddCurve;
import dev.diorama.editor.feature.road.AddLake;
import dev.diorama.editor.feature.road.AddRoad;
import dev.diorama.editor.feature.road.RoadFeature;
import dev.diorama.editor.feature.scatter.AddFence;
import dev.diorama.editor.feature.scatter.Scatter;
import dev.diorama.editor.feature.scatter.ScatterFeature;
import dev.diorama.editor.feature.scatter.Scattering;
import dev.diorama.editor.feature.terrain.AddTerrain;
import dev.diorama.editor.feature.terrain.Sculpt;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;

/**
 * The scene of the first run: a village in a wooded valley, with a road, a fence and a lake that
 * follow the terrain. Its houses are one mesh in many looks.
 */
public final class Sample {
  private static final double WIDTH = 128;

  /** The height of the village. It keeps the pond above the grid. */
  private static final double LEVEL = 0.6;

  private static final double QUARTER_TURN = Math.PI / 2;

  private static final List<SampleImage> IMAGES = List.of(SampleImage.values());
  private static final List<SampleImage> WALLS =
      List.of(SampleImage.TIMBER, SampleImage.BRICK, SampleImage.STONE, SampleImage.PLANKS);

  private final Draft draft;

  private final Random random = new Random(7);
  private int houses;
  private int group;

  private Sample(State kit) {
    draft = kit.draft(new EditContext());
  }

  public static Document document() {
    LibraryUpdate kit =
        new LibraryUpdate(
            Arrays.stream(SampleModel.values())
                .map(m -> new ModelFile(m.title(), "Village", m.model()))
                .toList(),
            IMAGES.stream().map(image -> new ImageFile(image.title(), image.png(), null)).toList());
    State start = new State(AddShapes.into(new State(Document.empty()).after(kit).document()));
    Sample sample = new Sample(start);
    int terrain = sample.land();
    sample.village();
    sample.wood(terrain);
    return start.finish(sample.draft).document();
  }

  /** Returns the last node that was made. The recipes all wait for the end. */
  private int apply(Change... changes) {
    for (Change change : changes) {
      change.apply(draft);
      draft.settle();
    }
    return draft.selection().active();
  }

  private static <T> Change set(int node, List<Field<?>> among, String field, T value) {
    return Field.<T>named(field, among).set(Targets.of(node), value);
  }

  private static List<CurvePoint> points(double... xz) {
    return IntStream.range(0, xz.length / 2)
        .mapToObj(i -> CurvePoint.of(xz[2 * i], xz[2 * i + 1]))
        .toList();
  }

  private int land() {
    int terrain =
        apply(new AddTerrain("Valley", new Vector2d(WIDTH), null, 17.0, 48, 4, null).change());
    List<Vector2dc> floor =
        IntStream.range(0, 48)
            .<Vector2dc>mapToObj(i -> new Vector2d(i % 8 * 7 - 22, i / 8 * 8 - 10))
            .toList();
    apply(
        new Sculpt(terrain, Sculpt.Stroke.FLATTEN, floor, 24, 1, LEVEL),
        new Sculpt(
            terrain,
            Sculpt.Stroke.FLATTEN,
            List.of(
                new Vector2d(40, 45),
                new Vector2d(50, 10),
                new Vector2d(-50, -5),
                new Vector2d(5, 50)),
            35,
            0.8,
            LEVEL));
    List<Field<?>> fields = RoadFeature.FEATURE.fields().get();
    for (AddRoad road :
        List.of(
            new AddRoad(
                "Street",
                terrain,
                points(-62, -22, -50, -4, -36, 3, -24, 0, 0, 0, 24, 0, 38, 5, 50, -2, 62, -16),
                3.6,
                false,
                -1),
            new AddRoad(
                "Lane", terrain, points(0, 0, 0, 24, -7, 38, 3, 50, -2, 62), 3, false, -1))) {
      int node = apply(road);
      apply(
          set(node, fields, "road.texture", IMAGES.indexOf(SampleImage.COBBLES)),
          set(node, fields, "road.smoothing", 5.0));
    }
    int pond = apply(new AddLake("Pond", terrain, points(8.5, 15, 14, 11, 22, 13, 25, 20, 17, 22)));
    int pasture =
        apply(
            set(pond, fields, "lake.level", -0.35),
            set(pond, fields, "lake.shoulder", 3.0),
            new AddCurve(
                "Pasture", terrain, points(-10, 26, -22, 22, -34, 28, -30, 40, -16, 40), true));
    makeSolid(
        apply(
            new AddFence(
                "Fence",
                List.of(new Scattering.Choice(model(SampleModel.FENCE.title()), 1)),
                pasture,
                null,
                null,
                null,
                1)));
    return terrain;
  }

  private void village() {
    group("Village");
    shape(
        BasicShape.CYLINDER,
        "square",
        0,
        0,
        0,
        new Vector3d(13, 0.1, 13),
        image(SampleImage.COBBLES, 4, 4));
    shape(
        BasicShape.CUBE,
        "jetty",
        9.5,
        0,
        16,
        new Vector3d(5, 0.12, 1.4),
        image(SampleImage.PLANKS, 1, 1));
    int barn = place(SampleModel.BARN.title(), "barn", -15, 0, 14.5, 0, new Vector3d(1));
    dress(
        barn,
        image(SampleImage.PLANKS, 0.3, 0.6),
        image(SampleImage.SLATES, 2, 2),
        image(SampleImage.COBBLES, 3, 2));
    makeSolid(barn);
    for (double x : new double[] {-22, -16.5, -11, 11, 16.5, 22}) {
      house(x, -5, 0);
      house(x, 5, 2 * QUARTER_TURN);
    }
    for (double z : new double[] {11, 16.5, 22}) {
      house(-4.8, z, QUARTER_TURN);
    }
    house(-6.5, -9, 0.5);
    house(6.5, -9, -0.5);
    int tower = place(SampleModel.TOWER.title(), "tower", 0, 0, -10.5, 0, new Vector3d(1.15));
    dress(tower, image(SampleImage.STONE, 4, 3), image(SampleImage.SLATES, 3, 1));
    shape(
        BasicShape.CYLINDER,
        "well",
        0,
        0,
        0,
        new Vector3d(2.6, 0.7, 2.6),
        image(SampleImage.STONE, 3, 0.5));
    shape(
        BasicShape.CYLINDER,
        "well-water",
        0,
        0.7,
        0,
        new Vector3d(2, 0.02, 2),
        image(SampleImage.WATER, 1, 1));
    crates(3.4, 2.4);
    crates(-18.1, 12.4);
  }

  private void crates(double left, double back) {
    for (int i = 0; i < 7; i++) {
      double x = left + i % 3 * 0.95;
      int crate =
          place(
              BasicShape.CUBE.title(),
              "crate",
              x,
              i < 6 ? 0 : 0.8,
              back + i / 3 % 2,
              between(0, 0.3),
              new Vector3d(0.8));
      dress(crate, image(SampleImage.CRATE, 1, 1));
    }
  }

  private void house(double x, double z, double heading) {
    Vector3d scale = new Vector3d(1, between(0.95, 1.35), 1.1);
    int house =
        place(SampleModel.HOUSE.title(), "house", x, 0, z, heading + between(-0.06, 0.06), scale);
    SampleImage roof = houses % 3 == 1 ? SampleImage.SLATES : SampleImage.CLAY_TILES;
    dress(house, image(WALLS.get((houses + houses / 4) % WALLS.size()), 1, 1), image(roof, 1, 1));
    houses++;
  }

  private void wood(int terrain) {
    apply(
        new AddText(
            "Sign",
            "Diorama",
            new Vector3d(2.6, LEVEL, 9),
            new Vector3d(0.4, 0, 1),
            0,
            0.25,
            true));
    Document document = draft.before();
    Ids clear =
        Ids.of(Curve.all(document).filter(node -> Recipes.of(document, node) == null))
            .plus(terrain)
            .plus(group);
    List<Scattering.Choice> models =
        List.of(
            new Scattering.Choice(model(SampleModel.PINE.title()), 6),
            new Scattering.Choice(model(SampleModel.OAK.title()), 3),
            new Scattering.Choice(model(SampleModel.ROCK.title()), 1));
    int wood =
        apply(
            new Scatter(
                "Wood", models, Ids.of(terrain), clear, 2.5, 0.13, 1.8, null, null, 1.4, true, 3));
    makeSolid(wood);
    List<Field<?>> fields = ScatterFeature.FEATURE.fields().get();
    apply(
        set(wood, fields, "scatter.clumping", 0.85),
        set(wood, fields, "scatter.clumpSize", 14.0),
        set(wood, fields, "scatter.fade", 8.0));
  }

  /** On a scatter's group, unlike on its models, mesh collision keeps the copies GPU-instanced. */
  private void makeSolid(int node) {
    draft
        .nodes()
        .setRest(node, ExtrasValue.COLLISION.set(JsonObject.EMPTY, Collision.Fit.MESH.json()));
  }

  private int model(String name) {
    return draft.before().library().models().stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .orElseThrow()
        .root();
  }

  private void group(String name) {
    group = draft.nodes().add();
    draft.rename(group, name);
    draft.nodes().setTranslation(group, new Vector3d(0, LEVEL, 0));
    draft.attach(group, -1);
  }

  private void shape(
      BasicShape shape, String name, double x, double y, double z, Vector3d size, SlotLook look) {
    dress(place(shape.title(), name, x, y, z, 0, size), look);
  }

  private int place(
      String model, String name, double x, double y, double z, double heading, Vector3d scale) {
    int node = draft.placer().place(model(model));
    draft.nameUniquely(node, name);
    draft.nodes().setTranslation(node, new Vector3d(x, y, z));
    draft.nodes().setRotation(node, new Quaterniond().rotationY(heading));
    draft.nodes().setScale(node, scale);
    draft.attach(node, group);
    return node;
  }

  private void dress(int node, SlotLook... slots) {
    draft.setLook(node, new Look(List.of(slots)));
  }

  /** The images were the first to be imported, so their ids are their places in the list. */
  private static SlotLook image(SampleImage image, double u, double v) {
    return SlotLook.PLAIN.withImage(IMAGES.indexOf(image)).withTiling((float) u, (float) v);
  }

  private double between(double low, double high) {
    return low + random.nextFloat() * (high - low);
  }
}
