package dev.diorama.editor.export.godot;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.editor.feature.gameplay.Collision;
import dev.diorama.editor.feature.gameplay.CollisionMesh;
import dev.diorama.editor.spatial.JacobiSvd;
import java.util.HashMap;
import java.util.Map;
import org.joml.Matrix3d;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/**
 * The shapes of {@code OMI_physics_shape}, and the JSON of the nodes that use them. Physics engines
 * want shapes that are scaled uniformly, so a node's stretch, shear and mirroring go into its
 * shape.
 */
final class PhysicsShapes {
  static final String BODY = "OMI_physics_body";

  private static final JsonObject STATIC =
      JsonObject.EMPTY.with("motion", JsonObject.EMPTY.with("type", "static"));
  static final JsonObject STATIC_BODY = node(STATIC);

  /** The triangles that stretched copies of shapes may add up to. Jolt can stretch the others. */
  private static final int TRIANGLE_BUDGET = 2_000_000;

  private static final float EPSILON = 1e-3f;

  /** A shape's index, and its transform under the node that it belongs to. */
  record Placed(int id, Matrix4x3dc local) {}

  private record Fitted(CollisionMeshes.Request shape, Matrix4x3d space) {}

  private final ModelEditor model;

  private final Map<Fitted, Placed> placed = new HashMap<>();
  private final Map<Integer, JsonObject> colliders = new HashMap<>();
  private final Map<CollisionMeshes.Request, Placed> unstretched = new HashMap<>();
  private long triangles;

  PhysicsShapes(ModelEditor model) {
    this.model = model;
  }

  /** Whether the node's own file has made it a rigid body. */
  static boolean isDynamic(JsonObject node) {
    return node.object("extensions").object(BODY).object("motion").text("type").equals("dynamic");
  }

  static JsonObject body(int shape) {
    return node(STATIC.with("collider", reference(shape)));
  }

  JsonObject collider(int shape) {
    return colliders.computeIfAbsent(
        shape, _ -> node(JsonObject.EMPTY.with("collider", reference(shape))));
  }

  static JsonObject trigger(int shape) {
    return node(JsonObject.EMPTY.with("trigger", reference(shape)));
  }

  private static JsonObject reference(int shape) {
    return JsonObject.EMPTY.with("shape", shape);
  }

  private static JsonObject node(JsonObject body) {
    return GodotExtensions.with(JsonObject.EMPTY, BODY, body);
  }

  /** The shape for a node that has this transform to the world. */
  Placed place(CollisionMeshes.Request shape, Matrix4x3dc toWorld) {
    return isUniform(toWorld)
        ? unstretched.computeIfAbsent(shape, _ -> fit(shape, toWorld))
        : fit(shape, toWorld);
  }

  private Placed fit(CollisionMeshes.Request shape, Matrix4x3dc toWorld) {
    Fitted fitted = new Fitted(shape, uniformSpace(toWorld));
    boolean sheared = isSheared(toWorld);
    boolean box = shape.fit() == Collision.Fit.BOX && !sheared;
    if (!box && !placed.containsKey(fitted) && !fitted.space().equals(new Matrix4x3d())) {
      triangles += shape.mesh().triangleCount();
      if (triangles > TRIANGLE_BUDGET && !sheared) {
        fitted = new Fitted(shape, new Matrix4x3d());
      }
    }
    return placed.computeIfAbsent(fitted, key -> add(key, box));
  }

  private Placed add(Fitted fitted, boolean box) {
    CollisionMesh mesh = fitted.shape().mesh().transformed(fitted.space().invert(new Matrix4x3d()));
    String type = box ? "box" : fitted.shape().fit() == Collision.Fit.MESH ? "trimesh" : "convex";
    JsonObject numbers =
        box
            ? JsonObject.EMPTY.with("size", Json.array(mesh.bounds().size()))
            : JsonObject.EMPTY.with("mesh", mesh.addTo(model, "shape_" + placed.size()));
    int id = model.add(Kind.OMI_SHAPE, JsonObject.EMPTY.with("type", type).with(type, numbers));
    return new Placed(
        id,
        box ? fitted.space().translate(mesh.bounds().centre(), new Matrix4x3d()) : fitted.space());
  }

  /** The transform under a node that takes back its stretch, shear and mirroring. */
  static Matrix4x3d uniformSpace(Matrix4x3dc toWorld) {
    Matrix3d basis = basis(toWorld);
    Quaterniond turn =
        isSheared(toWorld) ? JacobiSvd.orthogonalize(new Matrix3d(basis)) : new Quaterniond();
    Vector3d stretch = basis.rotate(turn).getScale(new Vector3d());
    boolean mirrored = basis.determinant() < 0;
    if (!(stretch.get(stretch.minComponent()) > 0) || (areEqual(stretch) && !mirrored)) {
      return new Matrix4x3d();
    }
    return new Matrix4x3d()
        .rotation(turn)
        .scale(
            (mirrored ? -1 : 1) / rounded(stretch.x),
            1 / rounded(stretch.y),
            1 / rounded(stretch.z));
  }

  private static Matrix3d basis(Matrix4x3dc matrix) {
    return new Matrix3d(
        matrix.getColumn(0, new Vector3d()),
        matrix.getColumn(1, new Vector3d()),
        matrix.getColumn(2, new Vector3d()));
  }

  private static boolean isUniform(Matrix4x3dc m) {
    return areEqual(m.getScale(new Vector3d())) && m.determinant() > 0 && !isSheared(m);
  }

  private static boolean areEqual(Vector3d lengths) {
    return Math.max(lengths.x, Math.max(lengths.y, lengths.z))
        < Math.min(lengths.x, Math.min(lengths.y, lengths.z)) * (1 + EPSILON);
  }

  private static boolean isSheared(Matrix4x3dc m) {
    Vector3d x = new Vector3d(m.m00(), m.m01(), m.m02());
    Vector3d y = new Vector3d(m.m10(), m.m11(), m.m12());
    Vector3d z = new Vector3d(m.m20(), m.m21(), m.m22());
    return isOblique(x, y) || isOblique(y, z) || isOblique(z, x);
  }

  private static boolean isOblique(Vector3d a, Vector3d b) {
    return Math.abs(a.angleCos(b)) > EPSILON / 10;
  }

  /** To 18 bits, so that walls of one size share a shape, however each is rotated. */
  private static double rounded(double length) {
    return Float.intBitsToFloat((Float.floatToIntBits((float) length) + 32) & ~63);
  }
}
