package dev.diorama.editor.ui.view;

import dev.diorama.assets.light.Light;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.Lights;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.VPos;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.input.MouseButton;
import javafx.scene.paint.Color;
import javafx.scene.shape.Circle;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import org.joml.Quaternionf;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * An icon on each light, which a click selects, and lines that show what a selected one reaches.
 */
final class LightMarkers {
  /** More would hide the scene, so the farthest go without. */
  private static final int MOST = 150;

  private static final double RADIUS = 10;
  private static final int CIRCLE_STEPS = 48;

  /** How long a directional light's ray, or a cone without a range, is drawn, in pixels. */
  private static final float RAY = 110;

  private static final Color INK = Color.web("#ffe9a8");
  private static final Color SELECTED = Color.web("#ffa230");

  private final Editor editor;
  private final Lights lights = new Lights();
  private final Group icons = new Group();
  private final Path reach = new Path();
  private final Group group = new Group(reach, icons);

  LightMarkers(Editor editor) {
    this.editor = editor;
    group.setManaged(false);
    reach.setMouseTransparent(true);
    reach.setStroke(SELECTED);
    reach.setOpacity(0.7);
  }

  Node node() {
    return group;
  }

  void show(World world, Selection selection, Projection view) {
    List<Lights.Placed> nearest =
        lights.in(world).stream()
            .filter(light ->
                view.faces(light.position()) && isInside(view.project(light.position()), view))
            .sorted(
                Comparator.comparingDouble(
                    light -> selection.contains(light.node()) ? 0 : view.depth(light.position())))
            .limit(MOST)
            .toList();
    List<Node> shown = icons.getChildren();
    shown.subList(Math.min(nearest.size(), shown.size()), shown.size()).clear();
    reach.getElements().clear();
    for (int i = 0; i < nearest.size(); i++) {
      if (i == shown.size()) {
        shown.add(new Group(new Circle(RADIUS, Color.rgb(20, 22, 28, 0.7)), icon()));
      }
      Lights.Placed light = nearest.get(i);
      dress((Group) shown.get(i), light, selection.contains(light.node()), view);
      if (light.node() == selection.active()) {
        outline(light, view);
      }
    }
  }

  private static boolean isInside(Vector2fc at, Projection view) {
    return at.x() >= 0 && at.y() >= 0 && at.x() <= view.width() && at.y() <= view.height();
  }

  private static FontIcon icon() {
    FontIcon icon = new FontIcon();
    // Without its class, the stylesheet leaves its size and colour alone.
    icon.getStyleClass().clear();
    icon.setIconSize(14);
    icon.setTextOrigin(VPos.CENTER);
    icon.setX(-7);
    return icon;
  }

  private void dress(Group marker, Lights.Placed light, boolean selected, Projection view) {
    FontIcon icon = (FontIcon) marker.getChildren().getLast();
    icon.setIconCode(Controls.lightIcon(light.light().type()));
    icon.setIconColor(selected ? SELECTED : INK);
    Vector2f at = view.project(light.position());
    marker.setTranslateX(at.x);
    marker.setTranslateY(at.y);
    marker.setId("light-" + light.node());
    // The gizmo of a selected light lies under its marker.
    marker.setMouseTransparent(selected);
    marker.setOnMousePressed(event -> {
      if (event.getButton() == MouseButton.PRIMARY && !event.isAltDown()) {
        event.consume();
        group.getParent().requestFocus();
        select(light.node(), event.isShiftDown() || event.isShortcutDown());
      }
    });
  }

  /** The picture may be behind the document. */
  private void select(int node, boolean extending) {
    if (editor.bench().world().isShown(node) && !editor.document().is(Flag.LOCKED, node)) {
      editor.select(extending ? editor.selection().with(node) : Selection.of(node));
    }
  }

  private void outline(Lights.Placed placed, Projection view) {
    Light light = placed.light();
    Vector3fc from = placed.position();
    float ray = RAY * view.pixelSize(view.depth(from));
    switch (light.type()) {
      case DIRECTIONAL -> line(from, new Vector3f(from).fma(ray, placed.direction()), view);
      case POINT -> rim(from, new Vector3f(0, 1, 0), light.range(), view);
      case SPOT -> {
        float length = light.range() > 0 ? light.range() : ray;
        Vector3f centre =
            new Vector3f(from)
                .fma(length * (float) Math.cos(light.outerCone()), placed.direction());
        List<Vector3f> rim =
            rim(centre, placed.direction(), length * (float) Math.sin(light.outerCone()), view);
        for (int i = 0; i < CIRCLE_STEPS; i += CIRCLE_STEPS / 4) {
          line(from, rim.get(i), view);
        }
      }
    }
  }

  private List<Vector3f> rim(Vector3fc centre, Vector3fc axis, float radius, Projection view) {
    Quaternionf turn = new Quaternionf().rotationTo(new Vector3f(0, 0, 1), axis);
    List<Vector3f> points =
        IntStream.range(0, CIRCLE_STEPS)
            .mapToObj(i ->
                new Vector3f(radius, 0, 0)
                    .rotateZ((float) (Math.TAU * i / CIRCLE_STEPS))
                    .rotate(turn)
                    .add(centre))
            .toList();
    for (int i = 0; i < CIRCLE_STEPS; i++) {
      line(points.get(i), points.get((i + 1) % CIRCLE_STEPS), view);
    }
    return points;
  }

  private void line(Vector3fc from, Vector3fc to, Projection view) {
    if (view.faces(from) && view.faces(to)) {
      Vector2f start = view.project(from);
      Vector2f end = view.project(to);
      reach.getElements().addAll(new MoveTo(start.x, start.y), new LineTo(end.x, end.y));
    }
  }
}
