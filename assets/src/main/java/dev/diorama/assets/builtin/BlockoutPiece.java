package dev.diorama.assets.builtin;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.model.Model;
import java.util.Arrays;
import java.util.Locale;
import org.joml.Matrix4x3f;

/** The pieces that block out rooms where there is no kit. Each shows a grid of one metre. */
public enum BlockoutPiece {
  FLOOR,
  WALL,
  DOORWAY,
  WINDOW,
  STAIRS;

  public static final float CELL = 4;
  public static final float HEIGHT = 3;
  public static final float THICKNESS = 0.2f;
  private static final int STEPS = 16;
  private static final int GRID_PIXELS = 128;

  public String title() {
    return "blockout " + name().toLowerCase(Locale.ROOT);
  }

  public Model model() {
    JsonObject material =
        SingleMeshBuilder.matte(
            this == FLOOR || this == STAIRS ? "blockout floor" : "blockout wall",
            Rgba.ofSrgb(this == FLOOR || this == STAIRS ? 0x9aa0a8 : 0xe0b184));
    return new SingleMeshBuilder(title())
        .slot(
            surfaces().withUvsInMetres(), material, "blockout grid", grid(), Sampler.DEFAULT.json())
        .build();
  }

  private SurfaceBuilder surfaces() {
    SurfaceBuilder surfaces = new SurfaceBuilder();
    switch (this) {
      case FLOOR -> block(surfaces, -CELL / 2, CELL / 2, -THICKNESS, 0, CELL);
      case WALL -> block(surfaces, -CELL / 2, CELL / 2, 0, HEIGHT, THICKNESS);
      case DOORWAY -> wallAround(surfaces, 1.4f, 0, 2.3f);
      case WINDOW -> wallAround(surfaces, 2, 1, 2.3f);
      case STAIRS -> {
        for (int step = 0; step < STEPS; step++) {
          block(
              surfaces,
              CELL * step / STEPS - CELL / 2,
              CELL * (step + 1) / STEPS - CELL / 2,
              0,
              (HEIGHT + THICKNESS) * (step + 1) / STEPS,
              CELL);
        }
      }
    }
    return surfaces;
  }

  private static void wallAround(SurfaceBuilder surfaces, float width, float sill, float lintel) {
    block(surfaces, -CELL / 2, -width / 2, 0, HEIGHT, THICKNESS);
    block(surfaces, width / 2, CELL / 2, 0, HEIGHT, THICKNESS);
    block(surfaces, -width / 2, width / 2, lintel, HEIGHT, THICKNESS);
    if (sill > 0) {
      block(surfaces, -width / 2, width / 2, 0, sill, THICKNESS);
    }
  }

  private static void block(
      SurfaceBuilder surfaces, float left, float right, float bottom, float top, float depth) {
    surfaces
        .at(new Matrix4x3f().translation((left + right) / 2, bottom, 0))
        .box(right - left, top - bottom, depth);
  }

  /** One square metre, with fainter lines at its halves. */
  private static Blob grid() {
    byte[] rgba = new byte[4 * GRID_PIXELS * GRID_PIXELS];
    for (int pixel = 0; pixel < rgba.length / 4; pixel++) {
      int x = (pixel + 1) % GRID_PIXELS;
      int y = (pixel / GRID_PIXELS + 1) % GRID_PIXELS;
      int grey = x < 2 || y < 2 ? 255 : x == GRID_PIXELS / 2 || y == GRID_PIXELS / 2 ? 222 : 205;
      Arrays.fill(rgba, 4 * pixel, 4 * pixel + 3, (byte) grey);
      rgba[4 * pixel + 3] = -1;
    }
    return Images.encodePng(new Pixels(GRID_PIXELS, GRID_PIXELS, rgba));
  }
}
