package dev.diorama.editor.feature.terrain;

import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.State;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.Spline;
import dev.diorama.editor.spatial.Ray;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Collectors;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;

/** A hilly terrain called "land", and ways to measure what is drawn on it. */
final class Landscape {
  static final String ROAD =
      "{'do':'road','name':'road','over':'land','points':[[-70,-30],[-30,-45],[0,-25],[30,-40],[70,-30]],'width':6}";
  static final String WOOD =
      "{'do':'scatter','name':'wood','models':['cube'],'over':['land'],'avoid':['land'],'margin':2,'density':0.05,'seed':1}";

  private Landscape() {}

  static State hills(String... commands) {
    return Scenes.send(
        Scenes.send(
            Scenes.withShapes(),
            "{'do':'terrain','name':'land','size':[150,140],'hills':60,'height':18}"),
        commands);
  }

  static Ground ground(State state) {
    return Ground.of(
        World.of(state.document()), Scenes.node(state.document(), "land"), new EditContext());
  }

  /** The height of a node's highest triangle at each place, and NaN where it has none. */
  static DoubleBinaryOperator drawn(State state, String name) {
    Document document = state.document();
    SceneIndex index = SceneIndex.EMPTY.update(World.of(document));
    int root = Scenes.node(document, name);
    return (x, z) ->
        index
            .pick(
                new Ray(new Vector3d(x, 1000, z), new Vector3d(0, -1, 0)),
                node -> document.nodes().isWithin(node, root))
            .map(hit -> hit.point().y())
            .orElse(Double.NaN);
  }

  /** By key, where a group's children stand. */
  static Map<Long, Vector3d> children(State state, String name) {
    Document document = state.document();
    World world = World.of(document);
    return document.children(Scenes.node(document, name)).stream()
        .filter(document::isLive)
        .boxed()
        .collect(Collectors.toMap(document::key, node -> world.origin(node, new Vector3d())));
  }

  static Spline spline(State state, String name) {
    return new Spline(
        Curve.COMPONENT.get(state.document(), Scenes.node(state.document(), name)),
        new Matrix4x3d());
  }
}
