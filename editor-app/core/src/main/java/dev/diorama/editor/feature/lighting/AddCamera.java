package dev.diorama.editor.feature.lighting;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Lens;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.EulerAngles;
import dev.diorama.editor.value.Doc;
import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

@Doc("Adds a camera, and selects it. Answers with its key as `node`.")
public record AddCamera(
    String name,
    @Doc(unit = "m", otherwise = "[0, 1.7, 5]") Vector3dc position,
    @Doc(value = "With none, it looks along -Z.", unit = "°", otherwise = "[0, 0, 0]")
        Vector3dc rotation,
    @Doc(value = "A point to look at, in place of a rotation.", unit = "m")
        @Nullable Vector3dc target,
    @Doc(unit = "°", min = 1, max = 179, otherwise = "45") double fieldOfView,
    @Doc(
            value = "Makes it orthographic, seeing this much from bottom to top.",
            unit = "m",
            min = 1e-6)
        @Nullable Double height,
    @Doc(
            value = "What an orthographic camera sees from side to side. If left out, its height.",
            unit = "m",
            min = 1e-6)
        @Nullable Double width,
    @Doc(unit = "m", min = 0, otherwise = "0.05") double near,
    @Doc(value = "Only for an orthographic camera.", unit = "m", min = 1e-6, otherwise = "1000")
        double far)
    implements Edit {
  /** One that sees what this view does. */
  public static AddCamera of(Camera view) {
    Lens lens = view.lens();
    return new AddCamera(
        "",
        Decimals.round(new Vector3d(view.eye())),
        EulerAngles.of(view.orientation()),
        null,
        lens instanceof Lens.Perspective it
            ? Math.rint(Math.toDegrees(it.fieldOfView()) * 1e4) / 1e4
            : 45,
        lens instanceof Lens.Orthographic it ? Double.valueOf(2 * it.halfHeight()) : null,
        lens instanceof Lens.Orthographic it ? Double.valueOf(2 * it.halfWidth()) : null,
        Decimals.widened(lens.near()),
        Float.isFinite(lens.far()) ? lens.far() : 1000);
  }

  @Override
  public void apply(Draft draft) {
    Lens lens =
        height == null
            ? new Lens.Perspective(
                (float) Math.toRadians(fieldOfView),
                (float) Math.max(near, 1e-6),
                Float.POSITIVE_INFINITY)
            : new Lens.Orthographic(
                (float) (Objects.requireNonNullElse(width, height) / 2),
                (float) (height / 2),
                (float) near,
                (float) Math.max(far, 2 * near));
    int node = draft.addNode(name, "camera", position);
    draft
        .nodes()
        .setRotation(
            node,
            target == null
                ? EulerAngles.toRotation(rotation)
                : Camera.lookingAt(position, target, 1).orientation());
    draft
        .nodes()
        .setRest(
            node, JsonObject.EMPTY.with("camera", draft.model().add(Kind.CAMERA, lens.json())));
  }
}
