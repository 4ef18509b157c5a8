package dev.diorama.assets.usd;

import dev.diorama.assets.interchange.TextWriter;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.model.Lens;

/** Writes a glTF camera as a {@code UsdGeomCamera}. Both look down -Z. */
final class UsdCamera {
  /** USD measures lenses in tenths of the stage's unit. */
  private static final double TENTHS = 10;

  /** The height of 35 mm film, in metres. */
  private static final double FILM_HEIGHT = 0.024;

  private static final double FAR = 1e6;

  private UsdCamera() {}

  static void write(TextWriter out, String identifier, JsonCursor camera) {
    UsdSyntax.open(out, "def Camera", identifier, camera.object().text("name"));
    Lens lens = Lens.of(camera);
    switch (lens) {
      case Lens.Perspective perspective -> {
        double aspect = camera.get("perspective").get("aspectRatio").number(1.5f);
        aperture(out, "perspective", aspect * FILM_HEIGHT, FILM_HEIGHT);
        UsdSyntax.value(
            out,
            "float focalLength",
            TENTHS * FILM_HEIGHT / 2 / Math.tan(perspective.fieldOfView() / 2));
      }
      case Lens.Orthographic box ->
          aperture(out, "orthographic", 2 * box.halfWidth(), 2 * box.halfHeight());
    }
    UsdSyntax.value(
        out, "float2 clippingRange", lens.near(), Float.isFinite(lens.far()) ? lens.far() : FAR);
    out.line("}");
  }

  private static void aperture(TextWriter out, String projection, double width, double height) {
    out.line("token projection = " + UsdSyntax.quote(projection));
    UsdSyntax.value(out, "float horizontalAperture", TENTHS * width);
    UsdSyntax.value(out, "float verticalAperture", TENTHS * height);
  }
}
