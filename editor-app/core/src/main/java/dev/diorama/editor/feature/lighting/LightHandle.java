package dev.diorama.editor.feature.lighting;

import dev.diorama.assets.light.Light;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.spatial.Lights;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.Ray;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A point of a light's outline that is dragged to set one field.
 *
 * @param valueAt the field's value for a ray through the pointer, if that gives one
 */
record LightHandle(
    Field<Float> field, Vector3dc position, Function<Ray, Optional<Double>> valueAt) {
  /** The handles of a light, as it is seen. */
  static List<LightHandle> of(Lights.Placed placed, Projection view) {
    Light light = placed.light();
    double length = LightOutline.length(placed, view);
    return switch (light.type()) {
      case DIRECTIONAL -> List.of();
      case POINT ->
          List.of(
              along(
                  "range", placed, LightOutline.sideways(new Vector3d(0, 1, 0), view), length, 1));
      case SPOT -> {
        Vector3d side = LightOutline.sideways(placed.direction(), view);
        yield List.of(
            along("range", placed, placed.direction(), length, 1),
            cone("outerAngle", placed, side, light.outerCone(), length),
            cone("innerAngle", placed, side.negate(new Vector3d()), light.innerCone(), length / 2));
      }
      case AREA ->
          List.of(
              along("range", placed, placed.direction(), length, 1),
              along("width", placed, placed.across(), light.width() / 2, 2),
              along("height", placed, placed.up(), light.height() / 2, 2));
    };
  }

  /**
   * One that slides on a line from the light. Its field is a multiple of its distance, to a
   * centimetre.
   */
  private static LightHandle along(
      String field, Lights.Placed placed, Vector3dc axis, double distance, double factor) {
    return new LightHandle(
        named(field),
        placed.position().fma(distance, axis, new Vector3d()),
        ray -> {
          // The plane that holds the line and best faces the camera.
          Vector3d normal = ray.direction().fma(-ray.direction().dot(axis), axis, new Vector3d());
          return ray.onPlane(placed.position(), normal)
              .map(point ->
                  Math.max(Math.rint(100 * factor * point.sub(placed.position()).dot(axis)), 1)
                      / 100);
        });
  }

  /** One that swings about the light, from its axis to one side. Its field is in whole degrees. */
  private static LightHandle cone(
      String field, Lights.Placed placed, Vector3dc side, double angle, double length) {
    return new LightHandle(
        named(field),
        new Vector3d(placed.position())
            .fma(length * Math.cos(angle), placed.direction())
            .fma(length * Math.sin(angle), side),
        ray ->
            ray.onPlane(placed.position(), side.cross(placed.direction(), new Vector3d()))
                .map(point ->
                    Math.max(
                        Math.rint(
                            Math.toDegrees(point.sub(placed.position()).angle(placed.direction()))),
                        1)));
  }

  private static Field<Float> named(String name) {
    return Field.named("light." + name, LightingFeature.fields());
  }
}
