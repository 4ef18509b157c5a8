package dev.diorama.render.api;

import dev.diorama.assets.model.Lens;
import org.joml.Matrix4x3fc;
import org.joml.Vector3fc;

/**
 * A camera and the settings of one frame.
 *
 * @param camera from the camera's space, where it looks down -Z, to the world; it must be rigid
 * @param origin where the scene's origin lies in the world, a multiple of 1,000 along each axis.
 *     Only the grid uses it.
 * @param lens its vertical extent is kept, and the horizontal one follows the aspect ratio
 * @param samples 1, or 4 for MSAA
 * @param shadows whether a lit picture has shadow maps and ambient occlusion
 * @param gridWidth of the ground grid's lines in pixels; 0 for no grid
 * @param outlineWidth of the selection's outline in pixels; 0 for none
 */
public record View(
    Matrix4x3fc camera,
    Vector3fc origin,
    Lens lens,
    int width,
    int height,
    int samples,
    Mode mode,
    boolean shadows,
    Background background,
    float gridWidth,
    int outlineWidth,
    Encoding encoding) {
  public View {
    if (width < 1 || height < 1 || (samples != 1 && samples != 4)) {
      throw new IllegalArgumentException(width + "x" + height + " with " + samples + " samples");
    }
  }

  public boolean lit() {
    return mode == Mode.LIT;
  }

  public boolean shadowed() {
    return shadows && lit();
  }

  /** How surfaces are shaded. */
  public enum Mode {
    LIT,
    UNLIT,
    WIREFRAME,
    NORMALS,
    UV_CHECKER
  }

  /** What shows where nothing is drawn. */
  public sealed interface Background {
    /** The environment that lights the scene. */
    record Sky() implements Background {}

    /** Nothing at all. */
    record Transparent() implements Background {}

    /** Exactly this 0xRRGGBB. */
    record Colour(int srgb) implements Background {}
  }

  /** The pixel format of the result, which is always four sRGB bytes. */
  public enum Encoding {
    /** For files. */
    STRAIGHT_RGBA,
    /** For windows. */
    PREMULTIPLIED_BGRA
  }
}
