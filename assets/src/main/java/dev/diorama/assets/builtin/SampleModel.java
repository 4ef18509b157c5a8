package dev.diorama.assets.builtin;

import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.model.Model;
import java.util.Locale;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;
import org.joml.Vector3f;

/**
 * The sample scene's kit. The models are plainly coloured: their textures are the scene's looks.
 */
public enum SampleModel {
  /** Its slots are the walls, the roof, and the door and windows. */
  HOUSE,
  /** Its slots are those of the house. */
  TOWER,
  /** Its slots are the crown and the trunk. */
  PINE,
  /** Its slots are those of the pine. */
  OAK,
  ROCK,
  /** One panel, two metres along X. */
  FENCE,
  /** It is hollow, with an open door. Its slots are the walls, the roof and the floor. */
  BARN;

  public String title() {
    return name().toLowerCase(Locale.ROOT);
  }

  public Model model() {
    SingleMeshBuilder mesh = new SingleMeshBuilder(title());
    return switch (this) {
      case HOUSE -> building(mesh, houseWalls(), roof(new Matrix4x3f()), houseOpenings());
      case TOWER ->
          building(
              mesh,
              new SurfaceBuilder().cone(16, 1.5f, 1.7f, 8),
              new SurfaceBuilder().at(at(0, 8, 0)).cone(16, 0, 2.1f, 3).disc(16, 2.1f, 0, -1),
              new SurfaceBuilder()
                  .at(at(0, 0, 1.6f))
                  .box(1, 1.9f, 0.3f)
                  .at(at(0, 6, 0))
                  .box(0.5f, 1, 3.15f)
                  .box(3.15f, 1, 0.5f));
      case PINE ->
          tree(
              mesh,
              new SurfaceBuilder()
                  .at(at(0, 0.5f, 0))
                  .cone(7, 0, 1, 1.9f)
                  .disc(7, 1, 0, -1)
                  .at(at(0, 1.5f, 0))
                  .cone(7, 0, 0.72f, 1.7f)
                  .disc(7, 0.72f, 0, -1),
              0x3f7d4b);
      case OAK -> tree(mesh, new SurfaceBuilder().at(at(0, 0.8f, 0)).sphere(8, 1), 0x86b049);
      case FENCE ->
          paint(
                  mesh,
                  new SurfaceBuilder()
                      .at(at(-0.93f, -0.2f, 0))
                      .box(0.14f, 1.3f, 0.14f)
                      .at(at(0, 0.35f, 0))
                      .box(2, 0.12f, 0.05f)
                      .at(at(0, 0.78f, 0))
                      .box(2, 0.12f, 0.05f),
                  "wood",
                  0x8a6a48)
              .build();
      case BARN ->
          building(
              mesh,
              barnWalls(),
              roof(new Matrix4x3f().scale(2, 1.5f, 2).translate(0, -0.3f, 0)),
              new SurfaceBuilder().at(at(0, -0.3f, 0)).box(7.9f, 0.36f, 5.9f));
      case ROCK ->
          paint(
                  mesh,
                  new SurfaceBuilder().at(at(0, -0.25f, 0).scale(1, 0.7f, 0.8f)).sphere(6, 0.6f),
                  "rock",
                  0x9a9c9e)
              .build();
    };
  }

  private static Model building(
      SingleMeshBuilder mesh, SurfaceBuilder walls, SurfaceBuilder roof, SurfaceBuilder openings) {
    paint(mesh, walls, "walls", 0xeee4cf);
    paint(mesh, roof, "roof", 0xb9502f);
    return paint(mesh, openings, "openings", 0x33404f).build();
  }

  private static Model tree(SingleMeshBuilder mesh, SurfaceBuilder crown, int green) {
    paint(mesh, crown, "leaves", green);
    return paint(mesh, new SurfaceBuilder().cone(4, 0.12f, 0.17f, 1), "bark", 0x6b4a30).build();
  }

  private static SingleMeshBuilder paint(
      SingleMeshBuilder mesh, SurfaceBuilder surfaces, String name, int srgb) {
    return mesh.slot(surfaces, SingleMeshBuilder.matte(name, Rgba.ofSrgb(srgb)));
  }

  private static SurfaceBuilder houseWalls() {
    SurfaceBuilder walls = new SurfaceBuilder().box(4, 2.4f, 3);
    for (int side : new int[] {1, -1}) {
      gable(walls, new Vector3f(2 * side, 3.6f, 0), -1.5f * side, 1.2f);
    }
    return walls.at(at(1.1f, 2.9f, -0.5f)).box(0.45f, 1.4f, 0.45f);
  }

  /** With a door in front, and a long window at the back. */
  private static SurfaceBuilder barnWalls() {
    SurfaceBuilder walls = new SurfaceBuilder();
    for (int side : new int[] {1, -1}) {
      walls
          .at(at(3.9f * side, 0, 0))
          .box(0.2f, 3.15f, 5.6f)
          .at(at(2.5f * side, 0, 2.9f))
          .box(3, 3.15f, 0.2f)
          .at(at(3 * side, 0, -2.9f))
          .box(2, 3.15f, 0.2f)
          .at(at(0, 2.4f, 2.9f * side))
          .box(side > 0 ? 2 : 4, 0.75f, 0.2f);
      for (int face : new int[] {1, -1}) {
        gable(
            walls.at(at(0, 0, 0)),
            new Vector3f(3.9f * side + 0.1f * face, 4.95f, 0),
            -3 * face,
            1.8f);
      }
    }
    return walls.at(at(0, 0, -2.9f)).box(4, 1.1f, 0.2f).withUvsInMetres();
  }

  /** A triangle across X, from the centre and the half edges of the image that it is cut from. */
  private static void gable(SurfaceBuilder walls, Vector3f centre, float rightZ, float up) {
    walls.polygon(
        centre, new Vector3f(0, 0, rightZ), new Vector3f(0, up, 0), -1, -1, 1, -1, 0, 0.15f);
  }

  private static SurfaceBuilder roof(Matrix4x3fc place) {
    SurfaceBuilder roof = new SurfaceBuilder();
    for (float turn : new float[] {0, (float) Math.PI}) {
      roof.at(new Matrix4x3f(place).rotateY(turn).translate(0, 2.95f, 0.9f).rotateX(0.745f))
          .box(4.6f, 0.12f, 2.55f);
    }
    return roof;
  }

  private static SurfaceBuilder houseOpenings() {
    SurfaceBuilder openings = new SurfaceBuilder().at(at(0, 0, 1.5f)).box(0.8f, 1.7f, 0.1f);
    for (float x : new float[] {-1.25f, 1.25f}) {
      openings.at(at(x, 1, 0)).box(0.6f, 0.75f, 3.1f);
    }
    return openings.at(at(0, 1, 0)).box(4.1f, 0.75f, 0.6f);
  }

  private static Matrix4x3f at(float x, float y, float z) {
    return new Matrix4x3f().translation(x, y, z);
  }
}
