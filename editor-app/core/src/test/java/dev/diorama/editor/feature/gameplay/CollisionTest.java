package dev.diorama.editor.feature.gameplay;

import static dev.diorama.editor.feature.gameplay.Kit.byDefault;
import static dev.diorama.editor.feature.gameplay.Kit.on;
import static dev.diorama.editor.feature.gameplay.Kit.place;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Validator;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.RandomEdits;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Role;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.gameplay.Collision.Fit;
import dev.diorama.editor.feature.hierarchy.Group;
import dev.diorama.editor.feature.hierarchy.Reparent;
import dev.diorama.editor.feature.library.RemoveModel;
import dev.diorama.editor.project.Sample;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CollisionTest {
  @TempDir Path folder;

  /** By their nodes' names, without the serial number, the boxes around the bodies. */
  private static Map<String, Bounds> bodies(State state) {
    Document document = state.document();
    Collisions collisions = new Collisions(document);
    Map<String, Bounds> found = new TreeMap<>();
    Selection.all(document).stream()
        .forEach(node -> {
          CollisionMesh shell =
              collisions
                  .body(node, collisions.of(node), World.of(document)::meshPlace)
                  .shell(document.model());
          if (!shell.isEmpty()) {
            found.put(document.nodes().name(node).replaceAll("_\\d+", ""), shell.bounds());
          }
        });
    return found;
  }

  private State solidGate() {
    return byDefault(
        place(Kit.library(folder), "gate", "gate", 5),
        "gate",
        GameplayFeature.COLLISION.set(Targets.SELECTION, Fit.BOX));
  }

  @Test
  void theSamplesTreesAndFencesAreSolid() {
    Document sample = Sample.document();

    assertThat(Scenes.nodes(sample, "(pine|oak|fence)_.*").mapToObj(new Collisions(sample)::of))
        .isNotEmpty()
        .doesNotContain(Collision.Fit.NONE);
  }

  @Test
  void aModelsBoxWrapsAllItsPartsButThoseThatSayOtherwise() {
    State state = solidGate();
    assertThat(bodies(state)).isEqualTo(Map.of("gate", new Bounds(0, 0, 0, 1, 1, 2)));
    assertThat(
            bodies(on(state, "gate", GameplayFeature.COLLISION.set(Targets.SELECTION, Fit.MESH))))
        .containsOnlyKeys("post", "door");
    State open = on(state, "door.*", GameplayFeature.COLLISION.set(Targets.SELECTION, Fit.NONE));
    assertThat(bodies(open)).isEqualTo(Map.of("gate", new Bounds(0, 0, -0.01f, 1, 1, 0)));
    assertThat(bodies(open.after(new RevertProperty(Targets.SELECTION, ""))))
        .isEqualTo(bodies(state));
  }

  @Test
  void reparentingMakesNothingSolidAndNothingHollow() {
    State state = place(solidGate(), "sphere", "lamp", 0);
    State hung =
        state.after(new Reparent(Targets.SELECTION, Scenes.node(state.document(), "gate"), -1));
    assertThat(bodies(hung)).isEqualTo(bodies(state));
    State parted = on(hung, "door.*", new Reparent(Targets.SELECTION, -1, -1));
    assertThat(bodies(parted)).containsOnlyKeys("gate", "door");
    Path export = Scenes.export(parted.document(), folder.resolve("out.glb"));
    assertThat(bodies(Scenes.open(export))).isEqualTo(bodies(parted));
  }

  @Test
  void aGroupHandsItsChoiceToTheModelsInsideAndNoneLeavesThemPlain() {
    State two = place(place(Kit.library(folder), "cube", "a", 0), "cube", "b", 9);
    State state =
        on(two, "a|b", new Group(Targets.SELECTION, ""))
            .after(GameplayFeature.COLLISION.set(Targets.SELECTION, Fit.CONVEX));
    assertThat(bodies(state)).containsOnlyKeys("a", "b");
    Document cleared =
        state.after(GameplayFeature.COLLISION.set(Targets.SELECTION, Fit.NONE)).document();
    assertThat(cleared.nodes().rest(Scenes.node(cleared, "a")).isEmpty()).isTrue();
  }

  @Test
  void anotherModelsShapeMarkersAndVolumesComeBackFromAnExport() {
    State state = place(Kit.library(folder), "sphere", "ball", 0);
    int gate = Kit.model(state, "gate").root();
    State level =
        state
            .after(GameplayFeature.COLLISION.set(Targets.SELECTION, new Collision.OfModel(gate)))
            .after(new AddMarker(Role.MARKER, "", new Vector3d()))
            .after(new AddMarker(Role.VOLUME, "", new Vector3d()))
            .after(GameplayFeature.COLLISION.set(Targets.SELECTION, Fit.BOX));
    assertThat(bodies(level))
        .isEqualTo(Map.of("ball", new Bounds(0, 0, 0, 1, 1, 2), "volume", Role.BOX));
    assertThatThrownBy(() -> level.after(new RemoveModel(gate))).hasMessageContaining("collision");

    Path export = Scenes.export(level.document(), folder.resolve("out.glb"));
    Validator.assertValid(export);
    Document opened = Scenes.open(export).document();
    assertThat(bodies(new State(opened))).isEqualTo(bodies(level));
    for (Role role : Role.values()) {
      int node = Scenes.node(opened, role.word() + ".*");
      assertThat(role.isOf(opened.nodes().rest(node))).isTrue();
      assertThat(opened.nodes().mesh(node)).isNegative();
    }
  }

  @Test
  void afterAnyEditsAnExportHasTheSameBodies() {
    int solid = 0;
    for (int seed = 0; seed < 25; seed++) {
      Document document = new RandomEdits(seed, folder).after(40);
      if (document.scene() == 0) {
        Map<String, Bounds> bodies = bodies(new State(document));
        assertThat(bodies(Scenes.open(Scenes.export(document, folder.resolve("out.glb")))).keySet())
            .as("seed %d", seed)
            .isEqualTo(bodies.keySet());
        solid += bodies.size();
      }
    }
    assertThat(solid).isPositive();
  }

  @Test
  void aHullIsClosedAndHoldsCloudsGridsPlanesAndLines() {
    Random random = new Random(1);
    for (int run = 0; run < 200; run++) {
      int dimensions = 1 + run % 3;
      boolean onGrid = run % 2 == 0;
      float[] points = new float[9 * (2 + random.nextInt(30))];
      for (int i = 0; i < points.length; i++) {
        points[i] = i % 3 >= dimensions ? 0 : onGrid ? random.nextInt(3) : random.nextFloat(2);
      }
      CollisionMesh cloud =
          CollisionMesh.of(points, IntStream.range(0, points.length / 3).toArray())
              .transformed(new Matrix4x3d().rotationXYZ(run % 5, run % 7, 0));
      CollisionMesh hull = ConvexHull.around(cloud);
      assertThat(hull.triangleCount()).as("run %d", run).isEqualTo(2 * hull.vertexCount() - 4);
      assertThat(overhang(cloud, hull)).as("run %d", run).isLessThan(2e-3);
    }
  }

  @Test
  void aDenseBallGetsFewCornersAndACubeItsTwelveEdges() {
    Random random = new Random(2);
    float[] points = new float[90_000];
    for (int at = 0; at < points.length; at += 3) {
      Vector3d point =
          new Vector3d(random.nextGaussian(), random.nextGaussian(), random.nextGaussian())
              .normalize();
      System.arraycopy(
          new float[] {(float) point.x, (float) point.y, (float) point.z}, 0, points, at, 3);
    }
    CollisionMesh ball = CollisionMesh.of(points, IntStream.range(0, points.length / 3).toArray());
    CollisionMesh hull = ConvexHull.around(ball);
    assertThat(hull.vertexCount()).isEqualTo(ConvexHull.MAX_CORNERS);
    assertThat(overhang(ball, hull)).isLessThan(0.04);
    assertThat(WireEdge.of(ConvexHull.around(CollisionMesh.of(Role.BOX)), 100)).hasSize(12);
    assertThat(overhang(CollisionMesh.of(Role.BOX), CollisionMesh.of(Role.BOX))).isZero();
  }

  /** How far the farthest point lies outside a face that is no mere sliver. */
  private static double overhang(CollisionMesh points, CollisionMesh hull) {
    double most = 0;
    for (int face = 0; face < hull.triangleCount(); face++) {
      Vector3d normal = hull.normal(face);
      for (int point = 0; point < points.vertexCount() && normal.length() > 1e-4; point++) {
        most =
            Math.max(
                most, points.vertex(point).sub(hull.corner(face, 0)).dot(normal) / normal.length());
      }
    }
    return most;
  }
}
