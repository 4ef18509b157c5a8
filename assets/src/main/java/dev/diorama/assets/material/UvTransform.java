package dev.diorama.assets.material;

import dev.diorama.assets.json.JsonCursor;
import org.joml.Matrix3x2f;

/** {@code KHR_texture_transform}: UVs are scaled, then turned, then offset. */
public record UvTransform(
    float offsetU, float offsetV, float rotation, float scaleU, float scaleV) {
  public static final String EXTENSION = "KHR_texture_transform";
  public static final UvTransform IDENTITY = new UvTransform(0, 0, 0, 1, 1);

  /** The transform of a glTF texture reference. */
  public static UvTransform of(JsonCursor textureInfo) {
    JsonCursor transform = textureInfo.extension(EXTENSION);
    float[] offset = transform.get("offset").numbers(0, 0);
    float[] scale = transform.get("scale").numbers(1, 1);
    return new UvTransform(
        offset[0], offset[1], transform.get("rotation").number(0), scale[0], scale[1]);
  }

  /** V points down the image, so glTF's counter-clockwise turn is a negative one here. */
  public Matrix3x2f matrix() {
    return new Matrix3x2f().translate(offsetU, offsetV).rotate(-rotation).scale(scaleU, scaleV);
  }
}
