package dev.diorama.editor.ui.view;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.light.Light;
import dev.diorama.editor.document.Role;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.gameplay.Collision;
import dev.diorama.editor.spatial.Nearest;
import dev.diorama.editor.spatial.PinnedNodes;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.NodeIcons;
import java.util.List;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.geometry.VPos;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.input.MouseButton;
import javafx.scene.paint.Color;
import javafx.scene.shape.Circle;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.kordamp.ikonli.javafx.FontIcon;

/** An icon on each light, camera, emitter, marker and volume, which a click selects. */
final class Pins {
  /** More would hide the scene, so the farthest go without. */
  private static final int MAX_SHOWN = 150;

  private static final double RADIUS = 10;
  private static final double DIMMED = 0.3;
  private static final Color PLAIN = Color.web("#ffe9a8");
  private static final Color GAMEPLAY = Color.web("#6fd8ff");
  private static final Color SELECTED = Color.web("#ffa230");

  private final Editor editor;
  private final Runnable focusViewport;
  private final PinnedNodes pinnedNodes = new PinnedNodes();
  private final WorldLines plain = new WorldLines("gameplay");
  private final WorldLines solid = new WorldLines("solid");
  private final WorldLines chosen = new WorldLines("chosen");
  private final Group icons = new Group();
  private final WorldLines hidden = new WorldLines("gameplay", "hidden");
  private final Group outlines =
      new Group(hidden.node(), plain.node(), solid.node(), chosen.node());
  private final Group group = new Group(outlines, icons);

  Pins(Editor editor, Runnable focusViewport) {
    this.focusViewport = focusViewport;
    this.editor = editor;
    group.setManaged(false);
  }

  Node node() {
    return group;
  }

  BooleanProperty iconsShown() {
    return icons.visibleProperty();
  }

  BooleanProperty outlinesShown() {
    return outlines.visibleProperty();
  }

  /** Whether a surface hides a node's origin. The index may be an edit behind. */
  private boolean isBehindWall(World world, int node, Projection view) {
    Vector3d at = world.origin(node, new Vector3d());
    Vector2d seen = view.project(at);
    return view.faces(at)
        && editor
            .session()
            .recentIndex()
            .pick(view.ray(seen.x, seen.y))
            .filter(hit -> view.depth(hit.point()) < 0.97 * view.depth(at))
            .isPresent();
  }

  void show(World world, Selection selection, Projection view) {
    Nearest inPicture = new Nearest(MAX_SHOWN);
    Nearest volumes = new Nearest(MAX_SHOWN);
    Vector3d at = new Vector3d();
    Vector3dc eye = view.camera().eye();
    pinnedNodes
        .in(world)
        .forEach(node -> {
          world.origin(node, at);
          double distance = node == selection.active() ? 0 : at.distanceSquared(eye);
          if (inPicture.wants(distance) && view.faces(at) && isInside(view.project(at), view)) {
            inPicture.offer(node, distance);
          }
          // A volume may be all around the camera, with its middle behind.
          if (volumes.wants(distance) && Role.VOLUME.isOf(world.document().nodes().rest(node))) {
            volumes.offer(node, distance);
          }
        });
    showIcons(inPicture.nodes(), world, selection, view);
    volumes
        .nodes()
        .forEach(
            node -> new PinOutlines(linesFor(world, node, selection, view), world, view).box(node));
    List.of(hidden, plain, solid, chosen).forEach(WorldLines::show);
  }

  /** The nodes are given nearest first. */
  private void showIcons(Ids pinned, World world, Selection selection, Projection view) {
    List<Node> shown = icons.getChildren();
    shown.subList(Math.min(pinned.size(), shown.size()), shown.size()).clear();
    for (int i = 0; i < pinned.size(); i++) {
      if (i == shown.size()) {
        shown.add(new Group(new Circle(RADIUS, Color.rgb(20, 22, 28, 0.7)), icon()));
      }
      // The nearest lies on top.
      int node = pinned.get(pinned.size() - 1 - i);
      boolean isSelected = isWithin(selection, world, node);
      update((Group) shown.get(i), world, node, isSelected, view);
      // A locked node lets clicks through.
      shown.get(i).setMouseTransparent(coversGizmo(selection, world, node) || world.isLocked(node));
      boolean isDimmed = !isSelected && isBehindWall(world, node, view);
      shown.get(i).setOpacity(isDimmed ? DIMMED : 1);
      PinOutlines own =
          new PinOutlines(isSelected ? chosen : isDimmed ? hidden : plain, world, view);
      if (Role.MARKER.isOf(world.document().nodes().rest(node))) {
        own.heading(node);
      }
      if (node == selection.active()) {
        own.lightRange(node);
      }
    }
  }

  /** Whether the node or one of its ancestors is selected. */
  private static boolean isWithin(Selection selection, World world, int node) {
    return IntStream.iterate(node, each -> each >= 0, world.document().nodes()::parent)
        .anyMatch(selection::contains);
  }

  /** Whether the node is selected, or its prefab or model is, with its origin under the pin. */
  private static boolean coversGizmo(Selection selection, World world, int node) {
    int whole = world.document().whole(node);
    return selection.contains(node)
        || (selection.contains(whole)
            && world
                .origin(whole, new Vector3d())
                .equals(world.origin(node, new Vector3d()), 1e-3));
  }

  private WorldLines linesFor(World world, int volume, Selection selection, Projection view) {
    Collision collision = Collision.in(world.document().nodes().rest(volume));
    boolean isSolid = collision != null && collision != Collision.Fit.NONE;
    return isWithin(selection, world, volume)
        ? chosen
        : isBehindWall(world, volume, view) ? hidden : isSolid ? solid : plain;
  }

  private static boolean isInside(Vector2dc at, Projection view) {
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

  private void update(Group pin, World world, int node, boolean selected, Projection view) {
    JsonObject json = world.document().nodes().rest(node);
    boolean hasRole = Role.MARKER.isOf(json) || Role.VOLUME.isOf(json);
    FontIcon icon = (FontIcon) pin.getChildren().getLast();
    icon.setIconCode(NodeIcons.ofPin(world.document(), node).orElseThrow());
    icon.setIconColor(selected ? SELECTED : hasRole ? GAMEPLAY : PLAIN);
    Vector2d at = view.project(world.origin(node, new Vector3d()));
    pin.setTranslateX(at.x);
    pin.setTranslateY(at.y);
    pin.setId((Light.idIn(json) >= 0 ? "light-" : "pin-") + node);
    pin.setOnMousePressed(event -> {
      if (event.getButton() == MouseButton.PRIMARY && !event.isAltDown()) {
        event.consume();
        focusViewport.run();
        select(node, event.isShiftDown() || event.isShortcutDown());
      }
    });
  }

  /** The first click takes the whole prefab or model. The picture may be behind the document. */
  private void select(int node, boolean extending) {
    if (editor.session().world().isShown(node)) {
      int whole = editor.document().whole(node);
      int taken = editor.selection().contains(whole) ? node : whole;
      editor.select(extending ? editor.selection().with(taken) : Selection.of(taken));
    }
  }
}
