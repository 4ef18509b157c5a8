package dev.diorama.editor.project;

import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.assets.builtin.SampleImage;
import dev.diorama.assets.builtin.SampleModel;
import dev.diorama.assets.material.Rgba;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.document.State;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.feature.library.ImageFile;
import dev.diorama.editor.feature.library.LibraryUpdate;
import dev.diorama.editor.feature.library.ModelFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.joml.Quaterniond;
import org.joml.Vector2d;
import org.joml.Vector3d;

/** The scene of the first run: a village in a wood, whose houses are one mesh in many looks. */
public final class Sample {
  private static final double HALF_WIDTH = 30;
  private static final double QUARTER_TURN = Math.PI / 2;
  private static final Vector2d POND = new Vector2d(15, 16);
  private static final List<SampleImage> IMAGES = List.of(SampleImage.values());
  private static final List<SampleImage> WALLS =
      List.of(SampleImage.TIMBER, SampleImage.BRICK, SampleImage.STONE, SampleImage.PLANKS);
  private static final List<Integer> LEAF_TINTS = List.of(0xffffff, 0xdfe8d0, 0xffe9a0, 0xc8dce0);

  private final Document kit;
  private final Draft draft;

  private final Random random = new Random(7);
  private final List<Vector2d> houses = new ArrayList<>();
  private int group;

  private Sample(Document kit) {
    this.kit = kit;
    draft = new Draft(kit, Selection.EMPTY);
  }

  public static Document document() {
    LibraryUpdate kit =
        new LibraryUpdate(
            Arrays.stream(SampleModel.values())
                .map(m -> new ModelFile(m.title(), "Village", m.model()))
                .toList(),
            IMAGES.stream().map(image -> new ImageFile(image.title(), image.png(), null)).toList());
    Sample sample = new Sample(AddShapes.into(new State(Document.empty()).after(kit).document()));
    sample.land();
    sample.village();
    sample.wood();
    return sample.draft.build();
  }

  private void land() {
    group("Land");
    double width = 2 * HALF_WIDTH;
    shape(
        BasicShape.CUBE,
        "earth",
        0,
        -3,
        0,
        new Vector3d(width, 2.6, width),
        image(SampleImage.SOIL, 8, 1));
    shape(
        BasicShape.CUBE,
        "meadow",
        0,
        -0.4,
        0,
        new Vector3d(width + 0.4, 0.4, width + 0.4),
        image(SampleImage.GRASS, 7, 7));
    shape(
        BasicShape.CUBE,
        "street",
        0,
        0,
        0,
        new Vector3d(width, 0.05, 3.6),
        image(SampleImage.COBBLES, 20, 1.2));
    shape(
        BasicShape.CUBE,
        "lane",
        0,
        0,
        15,
        new Vector3d(3, 0.04, 30),
        image(SampleImage.COBBLES, 1, 10));
    shape(
        BasicShape.CYLINDER,
        "square",
        0,
        0,
        0,
        new Vector3d(13, 0.08, 13),
        image(SampleImage.COBBLES, 4, 4));
    shape(
        BasicShape.CYLINDER,
        "shore",
        POND.x,
        0,
        POND.y,
        new Vector3d(16, 0.04, 13),
        image(SampleImage.SOIL, 3, 3));
    shape(
        BasicShape.CYLINDER,
        "pond",
        POND.x,
        0,
        POND.y,
        new Vector3d(14.6, 0.08, 11.6),
        image(SampleImage.WATER, 3, 3));
    shape(
        BasicShape.CUBE,
        "jetty",
        POND.x - 6,
        0.2,
        POND.y,
        new Vector3d(5, 0.12, 1.4),
        image(SampleImage.PLANKS, 1, 1));
  }

  private void village() {
    group("Village");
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
    for (int i = 0; i < 7; i++) {
      double x = 3.4 + i % 3 * 0.95;
      int crate =
          place(
              BasicShape.CUBE.title(),
              "crate",
              x,
              i < 6 ? 0 : 0.8,
              2.4 + i / 3 % 2,
              between(0, 0.3),
              new Vector3d(0.8));
      dress(crate, image(SampleImage.CRATE, 1, 1));
    }
  }

  private void house(double x, double z, double heading) {
    Vector3d scale = new Vector3d(1, between(0.95, 1.35), 1.1);
    int house =
        place(SampleModel.HOUSE.title(), "house", x, 0, z, heading + between(-0.06, 0.06), scale);
    SampleImage roof = houses.size() % 3 == 1 ? SampleImage.SLATES : SampleImage.CLAY_TILES;
    dress(
        house,
        image(WALLS.get((houses.size() + houses.size() / 4) % WALLS.size()), 1, 1),
        image(roof, 1, 1));
    houses.add(new Vector2d(x, z));
  }

  private void wood() {
    group("Wood");
    for (double z = 1.2 - HALF_WIDTH; z < HALF_WIDTH - 0.5; z += 1.6) {
      for (double x = 1.2 - HALF_WIDTH; x < HALF_WIDTH - 0.5; x += 1.6) {
        Vector2d spot = new Vector2d(x + between(-0.5, 0.5), z + between(-0.5, 0.5));
        // The wood is thick at the back, and thins out towards the viewer.
        double density = Math.clamp(0.35 - (spot.x * 0.4 + spot.y) / 32, 0.06, 0.9);
        if (isFree(spot) && random.nextFloat() < density) {
          plant(spot, density);
        }
      }
    }
  }

  private boolean isFree(Vector2d spot) {
    return Math.abs(spot.y) > 3
        && (Math.abs(spot.x) > 2.8 || spot.y < -13.5)
        && spot.length() > 8
        && spot.distance(POND) > 9
        && houses.stream().allMatch(house -> house.distance(spot) > 3.8);
  }

  private void plant(Vector2d spot, double density) {
    double roll = random.nextFloat();
    SampleModel model =
        roll < 0.07
            ? SampleModel.ROCK
            : roll < 0.25 + density * 0.8 ? SampleModel.PINE : SampleModel.OAK;
    Vector3d scale = new Vector3d(between(0.75, 1.15 + density / 2));
    int node =
        place(model.title(), model.title(), spot.x, 0, spot.y, between(0, 4 * QUARTER_TURN), scale);
    dress(
        node,
        SlotLook.PLAIN.withTint(Rgba.ofSrgb(LEAF_TINTS.get(random.nextInt(LEAF_TINTS.size())))));
  }

  private void group(String name) {
    group = draft.nodes().add();
    draft.rename(group, name);
    draft.attach(group, -1);
  }

  private void shape(
      BasicShape shape, String name, double x, double y, double z, Vector3d size, SlotLook look) {
    dress(place(shape.title(), name, x, y, z, 0, size), look);
  }

  private int place(
      String model, String name, double x, double y, double z, double heading, Vector3d scale) {
    int node =
        draft
            .placer()
            .place(
                kit.library().models().stream()
                    .filter(m -> m.name().equals(model))
                    .findFirst()
                    .orElseThrow()
                    .root());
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
