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
import dev.diorama.editor.edit.Copier;
import dev.diorama.editor.edit.ImageFile;
import dev.diorama.editor.edit.Import;
import dev.diorama.editor.edit.ModelFile;
import dev.diorama.editor.edit.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector2f;
import org.joml.Vector3f;

/** The scene of the first run: a village in a wood, whose houses are one mesh in many looks. */
public final class Sample {
  private static final float HALF_WIDTH = 30;
  private static final float QUARTER_TURN = (float) Math.PI / 2;
  private static final Vector2f POND = new Vector2f(15, 16);
  private static final List<SampleImage> IMAGES = List.of(SampleImage.values());
  private static final List<SampleImage> WALLS =
      List.of(SampleImage.TIMBER, SampleImage.BRICK, SampleImage.STONE, SampleImage.PLANKS);
  private static final List<Integer> LEAF_TINTS = List.of(0xffffff, 0xdfe8d0, 0xffe9a0, 0xc8dce0);

  private final Document kit;
  private final Draft draft;
  private final Copier copier;
  private final Random random = new Random(7);
  private final List<Vector2f> houses = new ArrayList<>();
  private int group;

  private Sample(Document kit) {
    this.kit = kit;
    draft = new Draft(kit, Selection.EMPTY);
    copier = new Copier(draft, kit);
  }

  public static Document document() {
    Import kit =
        new Import(
            Arrays.stream(SampleModel.values())
                .map(m -> new ModelFile(m.title(), "Village", m.model()))
                .toList(),
            IMAGES.stream().map(image -> new ImageFile(image.title(), image.png(), null)).toList());
    Sample sample =
        new Sample(new State(Document.empty()).after(kit).after(Import.basicShapes()).document());
    sample.land();
    sample.village();
    sample.wood();
    return sample.draft.build();
  }

  private void land() {
    group("Land");
    float width = 2 * HALF_WIDTH;
    shape(
        BasicShape.CUBE,
        "earth",
        0,
        -3,
        0,
        new Vector3f(width, 2.6f, width),
        image(SampleImage.SOIL, 8, 1));
    shape(
        BasicShape.CUBE,
        "meadow",
        0,
        -0.4f,
        0,
        new Vector3f(width + 0.4f, 0.4f, width + 0.4f),
        image(SampleImage.GRASS, 7, 7));
    shape(
        BasicShape.CUBE,
        "street",
        0,
        0,
        0,
        new Vector3f(width, 0.05f, 3.6f),
        image(SampleImage.COBBLES, 20, 1.2f));
    shape(
        BasicShape.CUBE,
        "lane",
        0,
        0,
        15,
        new Vector3f(3, 0.04f, 30),
        image(SampleImage.COBBLES, 1, 10));
    shape(
        BasicShape.CYLINDER,
        "square",
        0,
        0,
        0,
        new Vector3f(13, 0.08f, 13),
        image(SampleImage.COBBLES, 4, 4));
    shape(
        BasicShape.CYLINDER,
        "shore",
        POND.x,
        0,
        POND.y,
        new Vector3f(16, 0.04f, 13),
        image(SampleImage.SOIL, 3, 3));
    shape(
        BasicShape.CYLINDER,
        "pond",
        POND.x,
        0,
        POND.y,
        new Vector3f(14.6f, 0.08f, 11.6f),
        image(SampleImage.WATER, 3, 3));
    shape(
        BasicShape.CUBE,
        "jetty",
        POND.x - 6,
        0.2f,
        POND.y,
        new Vector3f(5, 0.12f, 1.4f),
        image(SampleImage.PLANKS, 1, 1));
  }

  private void village() {
    group("Village");
    for (float x : new float[] {-22, -16.5f, -11, 11, 16.5f, 22}) {
      house(x, -5, 0);
      house(x, 5, 2 * QUARTER_TURN);
    }
    for (float z : new float[] {11, 16.5f, 22}) {
      house(-4.8f, z, QUARTER_TURN);
    }
    house(-6.5f, -9, 0.5f);
    house(6.5f, -9, -0.5f);
    int tower = place(SampleModel.TOWER.title(), "tower", 0, 0, -10.5f, 0, new Vector3f(1.15f));
    dress(tower, image(SampleImage.STONE, 4, 3), image(SampleImage.SLATES, 3, 1));
    shape(
        BasicShape.CYLINDER,
        "well",
        0,
        0,
        0,
        new Vector3f(2.6f, 0.7f, 2.6f),
        image(SampleImage.STONE, 3, 0.5f));
    shape(
        BasicShape.CYLINDER,
        "well-water",
        0,
        0.7f,
        0,
        new Vector3f(2, 0.02f, 2),
        image(SampleImage.WATER, 1, 1));
    for (int i = 0; i < 7; i++) {
      float x = 3.4f + i % 3 * 0.95f;
      int crate =
          place(
              BasicShape.CUBE.title(),
              "crate",
              x,
              i < 6 ? 0 : 0.8f,
              2.4f + i / 3 % 2,
              random.nextFloat(0.3f),
              new Vector3f(0.8f));
      dress(crate, image(SampleImage.CRATE, 1, 1));
    }
  }

  private void house(float x, float z, float heading) {
    Vector3f scale = new Vector3f(1, random.nextFloat(0.95f, 1.35f), 1.1f);
    int house =
        place(
            SampleModel.HOUSE.title(),
            "house",
            x,
            0,
            z,
            heading + random.nextFloat(-0.06f, 0.06f),
            scale);
    SampleImage roof = houses.size() % 3 == 1 ? SampleImage.SLATES : SampleImage.CLAY_TILES;
    dress(
        house,
        image(WALLS.get((houses.size() + houses.size() / 4) % WALLS.size()), 1, 1),
        image(roof, 1, 1));
    houses.add(new Vector2f(x, z));
  }

  private void wood() {
    group("Wood");
    for (float z = 1.2f - HALF_WIDTH; z < HALF_WIDTH - 0.5f; z += 1.6f) {
      for (float x = 1.2f - HALF_WIDTH; x < HALF_WIDTH - 0.5f; x += 1.6f) {
        Vector2f spot =
            new Vector2f(x + random.nextFloat(-0.5f, 0.5f), z + random.nextFloat(-0.5f, 0.5f));
        // The wood is thick at the back, and thins out towards the viewer.
        float density = Math.clamp(0.35f - (spot.x * 0.4f + spot.y) / 32, 0.06f, 0.9f);
        if (isFree(spot) && random.nextFloat() < density) {
          plant(spot, density);
        }
      }
    }
  }

  private boolean isFree(Vector2f spot) {
    return Math.abs(spot.y) > 3
        && (Math.abs(spot.x) > 2.8f || spot.y < -13.5f)
        && spot.length() > 8
        && spot.distance(POND) > 9
        && houses.stream().allMatch(house -> house.distance(spot) > 3.8f);
  }

  private void plant(Vector2f spot, float density) {
    float roll = random.nextFloat();
    SampleModel model =
        roll < 0.07f
            ? SampleModel.ROCK
            : roll < 0.25f + density * 0.8f ? SampleModel.PINE : SampleModel.OAK;
    Vector3f scale = new Vector3f(random.nextFloat(0.75f, 1.15f + density / 2));
    int node =
        place(
            model.title(),
            model.title(),
            spot.x,
            0,
            spot.y,
            random.nextFloat(4 * QUARTER_TURN),
            scale);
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
      BasicShape shape, String name, float x, float y, float z, Vector3f size, SlotLook look) {
    dress(place(shape.title(), name, x, y, z, 0, size), look);
  }

  private int place(
      String model, String name, float x, float y, float z, float heading, Vector3f scale) {
    int node =
        copier.place(
            kit.library().models().stream()
                .filter(m -> m.name().equals(model))
                .findFirst()
                .orElseThrow(),
            name);
    draft.nodes().setTranslation(node, new Vector3f(x, y, z));
    draft.nodes().setRotation(node, new Quaternionf().rotationY(heading));
    draft.nodes().setScale(node, scale);
    draft.attach(node, group);
    return node;
  }

  private void dress(int node, SlotLook... slots) {
    draft.setLook(node, new Look(List.of(slots)));
  }

  /** The images were the first to be imported, so their ids are their places in the list. */
  private static SlotLook image(SampleImage image, float u, float v) {
    return SlotLook.PLAIN.withImage(IMAGES.indexOf(image)).withTiling(u, v);
  }
}
