package dev.diorama.editor.export.godot;

import dev.diorama.assets.Progress;
import dev.diorama.assets.interchange.ParallelJobs;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.mesh.PrimitiveMode;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.ShapeWriter;
import dev.diorama.editor.document.Role;
import dev.diorama.editor.feature.gameplay.Collision;
import dev.diorama.editor.feature.gameplay.CollisionBody;
import dev.diorama.editor.feature.gameplay.CollisionMesh;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Builds the triangles of each distinct collision shape once, in parallel. A large mesh that lies
 * in many boxes or hulls is first reduced to its support points, so that each does not cost all of
 * it.
 */
final class CollisionMeshes {
  static final Request VOLUME = new Request(Collision.Fit.BOX, CollisionMesh.of(Role.BOX));

  /** The hull of the support points in so many directions lies within 1% of a ball's radius. */
  private static final int DIRECTIONS = 512;

  /** A mesh is reduced if its vertices, counted in each shape that has them, are more than this. */
  private static final long MAX_VISITS = 2_000_000;

  /** A shape, whose triangles are there after {@link #build}. Equal shapes are the same object. */
  static final class Request {
    private final Collision.Fit fit;
    private @Nullable CollisionMesh mesh;

    private Request(Collision.Fit fit, @Nullable CollisionMesh mesh) {
      this.fit = fit;
      this.mesh = mesh;
    }

    Collision.Fit fit() {
      return fit;
    }

    CollisionMesh mesh() {
      return Objects.requireNonNull(mesh);
    }
  }

  private final Map<CollisionBody, Request> requests = new LinkedHashMap<>();

  Request request(CollisionBody body) {
    return requests.computeIfAbsent(body, _ -> new Request(body.fit(), null));
  }

  void build(Model model, Progress progress) {
    Model reduced = withSupportMeshes(model);
    Iterator<CollisionMesh> built =
        ParallelJobs.map(
                List.copyOf(requests.keySet()),
                body -> body.shell(body.fit() == Collision.Fit.MESH ? model : reduced),
                progress)
            .iterator();
    requests.values().forEach(request -> request.mesh = built.next());
  }

  private Model withSupportMeshes(Model model) {
    Map<Integer, Integer> uses = new HashMap<>();
    requests.keySet().stream()
        .filter(body -> body.fit() != Collision.Fit.MESH)
        .flatMap(body -> body.pieces().stream())
        .forEach(piece -> uses.merge(piece.mesh(), 1, Integer::sum));
    ModelEditor result = model.edit();
    uses.forEach((mesh, count) -> {
      List<Shape> shapes =
          model.mesh(mesh).stream()
              .map(Primitive::shape)
              .filter(shape -> shape.triangleCount() > 0)
              .toList();
      long vertices = shapes.stream().mapToLong(Shape::vertexCount).sum();
      if (count > 4 && vertices > DIRECTIONS && count * vertices > MAX_VISITS) {
        result.set(
            Kind.MESH,
            mesh,
            new Entry(
                JsonObject.EMPTY.with(
                    "primitives",
                    Json.array(
                        Stream.of(new ShapeWriter(result).primitive(supportPoints(shapes)))))));
      }
    });
    return result.build();
  }

  /** The farthest vertex in each direction, as a strip of triangles, since only those count. */
  private static Shape supportPoints(List<Shape> shapes) {
    List<Vector3f> points =
        shapes.stream()
            .map(Shape::decode)
            .flatMap(mesh ->
                IntStream.of(mesh.indices()).collect(BitSet::new, BitSet::set, BitSet::or).stream()
                    .mapToObj(vertex -> mesh.position(vertex, new Vector3f())))
            .toList();
    List<Vector3f> farthest =
        directions().parallel().map(direction -> farthest(points, direction)).toList();
    float[] positions = new float[3 * farthest.size()];
    for (int i = 0; i < positions.length; i++) {
      positions[i] = farthest.get(i / 3).get(i % 3);
    }
    return new Shape(
        PrimitiveMode.TRIANGLE_STRIP,
        Map.of(Shape.POSITION, AccessorFactory.floats(ElementType.VEC3, positions)),
        null);
  }

  private static Vector3f farthest(List<Vector3f> points, Vector3f direction) {
    Vector3f best = points.getFirst();
    float most = direction.dot(best);
    for (Vector3f point : points) {
      float along = direction.dot(point);
      if (along > most) {
        most = along;
        best = point;
      }
    }
    return best;
  }

  /** The six axes, so that an upright box is exact, and a Fibonacci spiral over the sphere. */
  private static Stream<Vector3f> directions() {
    return IntStream.range(-6, DIRECTIONS)
        .mapToObj(i -> {
          if (i < 0) {
            return new Vector3f().setComponent(-i % 3, i < -3 ? -1 : 1);
          }
          double y = 1 - (2 * i + 1.0) / DIRECTIONS;
          double radius = Math.sqrt(1 - y * y);
          double angle = i * Math.PI * (3 - Math.sqrt(5));
          return new Vector3f(
              (float) (radius * Math.cos(angle)), (float) y, (float) (radius * Math.sin(angle)));
        });
  }
}
