package dev.diorama.editor.feature;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.light.Light;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Role;
import dev.diorama.editor.feature.gameplay.AddMarker;
import dev.diorama.editor.feature.lighting.AddLight;
import dev.diorama.editor.tool.Stamp;
import dev.diorama.editor.tool.SurfacePicker;
import dev.diorama.editor.value.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** The things besides models that the library offers to stamp and to drag out. */
public enum SceneObject implements Stamp {
  POINT_LIGHT,
  SPOT_LIGHT,
  AREA_LIGHT,
  MARKER,
  VOLUME;

  public static final List<SceneObject> ALL = List.of(values());

  /** A light hangs this far from a wall or a ceiling, in metres. */
  private static final double OFF_SURFACE = 0.3;

  private static final double OVER_FLOOR = 2;

  @Override
  public String title() {
    return Spelling.words(name());
  }

  /** Empty for a marker or a volume. */
  public Optional<Light.Type> light() {
    return Stream.of(Light.Type.values())
        .filter(type -> name().equals(type.name() + "_LIGHT"))
        .findFirst();
  }

  @Override
  public Edit at(SurfacePicker.SurfacePoint surface, double turn, boolean leaning) {
    Vector3d point = new Vector3d(surface.point());
    return light()
        .<Edit>map(type ->
            new AddLight(
                type,
                "",
                Decimals.round(
                    surface.normal().y() > 0.5
                        ? point.add(0, OVER_FLOOR, 0)
                        : point.fma(OFF_SURFACE, surface.normal())),
                OVER_FLOOR))
        .orElseGet(() -> new AddMarker(Role.valueOf(name()), "", Decimals.round(point)));
  }
}
