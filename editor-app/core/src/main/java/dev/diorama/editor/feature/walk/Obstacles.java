package dev.diorama.editor.feature.walk;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Role;
import dev.diorama.editor.feature.gameplay.Collision;
import dev.diorama.editor.feature.gameplay.CollisionBody;
import dev.diorama.editor.feature.gameplay.CollisionMesh;
import dev.diorama.editor.feature.gameplay.Collisions;
import dev.diorama.editor.spatial.PinnedNodes;
import dev.diorama.editor.spatial.Ray;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Intersectiond;
import org.joml.Matrix3d;
import org.joml.Matrix4x3d;
import org.joml.Vector3dc;

/**
 * What a walker runs into: a node's collision shape where it has one, and else its meshes. What is
 * set to no collision lets it through.
 */
final class Obstacles {
  /** How far along a ray, and the normal there. */
  record Contact(double distance, Vector3dc normal) {}

  private final SceneIndex index;
  private final World world;
  private final Collisions collisions;
  private final Ids volumes;
  private final Map<CollisionBody, CollisionMesh> meshes = new HashMap<>();

  Obstacles(SceneIndex index) {
    this.index = index;
    world = index.world();
    collisions = new Collisions(world.document());
    IntList found = new IntList();
    new PinnedNodes()
        .in(world)
        .forEach(node -> {
          if (Role.VOLUME.isOf(world.document().nodes().rest(node)) && hasShape(node)) {
            found.add(node);
          }
        });
    volumes = found.toIds();
  }

  World world() {
    return world;
  }

  private boolean hasShape(int node) {
    return collisions.of(node) != Collision.Fit.NONE && collisions.of(node) != Collision.Fit.MESH;
  }

  private boolean collidesAsMesh(int node) {
    int holder = collisions.holder(node);
    return holder < 0
        || collisions.of(node) == Collision.Fit.MESH
        || (collisions.own(holder) == null && !hasShape(node));
  }

  /** The direction is a unit long. */
  Optional<Contact> cast(Vector3dc from, Vector3dc direction, double reach) {
    Ray ray = new Ray(from, direction);
    Set<Integer> holders = new HashSet<>();
    volumes.forEach(holders::add);
    // A shape can stand out from its meshes, as a ramp over stairs does.
    index.forEachIntersecting(
        Bounds.of(from).union(Bounds.of(ray.at(reach))).grown(1, 1),
        node -> {
          if (hasShape(node)) {
            holders.add(collisions.holder(node));
          }
        });
    return Stream.concat(
            index
                .pick(ray, this::collidesAsMesh)
                .map(hit -> new Contact(hit.point().distance(from), hit.normal()))
                .stream(),
            holders.stream().flatMap(holder -> intersect(holder, ray)))
        .filter(contact -> contact.distance() <= reach)
        .min(Comparator.comparingDouble(Contact::distance));
  }

  private Stream<Contact> intersect(int holder, Ray ray) {
    CollisionMesh mesh =
        meshes.computeIfAbsent(
            collisions.body(holder, collisions.of(holder), world::meshPlace),
            body -> body.shell(world.document().model()));
    Matrix4x3d place = world.matrix(holder, new Matrix4x3d());
    Ray local = ray.transformed(place.invert(new Matrix4x3d()));
    return IntStream.range(0, mesh.triangleCount())
        .boxed()
        .mapMulti((triangle, out) -> {
          double distance =
              Intersectiond.intersectRayTriangleFront(
                  local.origin(),
                  local.direction(),
                  mesh.corner(triangle, 0),
                  mesh.corner(triangle, 1),
                  mesh.corner(triangle, 2),
                  1e-12);
          if (distance >= 0) {
            out.accept(
                new Contact(
                    distance,
                    place.normal(new Matrix3d()).transform(mesh.normal(triangle)).normalize()));
          }
        });
  }
}
