package dev.diorama.editor.feature.rooms;

import dev.diorama.editor.spatial.Heading;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.tool.OverlayShape;
import dev.diorama.editor.tool.OverlayShape.Colour;
import dev.diorama.editor.tool.OverlayShape.Style;
import dev.diorama.editor.tool.Pointer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector2dc;
import org.joml.Vector3d;

/** What the rooms tool draws over one storey. */
record PlanOverlay(PlanView view, Projection projection) {
  /** The grid is drawn this many cells around the pointer. */
  private static final int DRAWN_CELLS = 3;

  private static final int MAX_WALLS = 200;
  private static final int MAX_SYMBOLS = 200;

  // In half cells.
  private static final double DOOR_WIDTH = 0.7;
  private static final double WINDOW_WIDTH = 1;
  private static final double WINDOW_DEPTH = 0.14;

  private static final int ARC_STEPS = 8;

  /** The cells around one. */
  Stream<OverlayShape> grid(Site middle) {
    int reach = 2 * DRAWN_CELLS;
    return Site.rectangle(
            new Site(middle.u() - reach, middle.v() - reach, middle.storey()),
            new Site(middle.u() + reach, middle.v() + reach, middle.storey()))
        .stream()
        .filter(cell -> Math.hypot(cell.u() - middle.u(), cell.v() - middle.v()) < reach - 1)
        .flatMap(cell ->
            OverlayShape.inWorld(Style.AREA, Colour.FAINT, projection, view.outline(cell, cell)));
  }

  /** The cell, the edge or the wall that a press would change. */
  Stream<OverlayShape> target(RoomsMode mode, Pointer hover, Site cell, Vector2dc aimed) {
    Stream<List<Vector3d>> outlines =
        switch (mode) {
          case WALL, DOOR, WINDOW -> Stream.of(view.face(view.edgeAt(aimed)));
          case ROOM, BRUSH, STAIRS ->
              RoomsGesture.movableWall(view, mode, hover, aimed)
                  .map(edge ->
                      MoveWall.run(view.plan(), edge).stream().limit(MAX_WALLS).map(view::face))
                  .orElseGet(() -> Stream.of(view.outline(cell, cell)));
        };
    Colour colour = hover.control() ? Colour.ERASING : Colour.ADDING;
    return outlines.flatMap(points -> OverlayShape.inWorld(Style.AREA, colour, projection, points));
  }

  /** Floor plan symbols for the doors and windows in view, which their lintels hide from above. */
  Stream<OverlayShape> openings() {
    return view.plan()
        .openings(view.storey())
        .filter(edge -> projection.shows(at(edge, 0, 0)))
        .limit(MAX_SYMBOLS)
        .flatMap(edge -> view.plan().at(edge) == Mark.DOOR ? door(edge) : window(edge));
  }

  /** An open leaf, and the arc of its swing. */
  private Stream<OverlayShape> door(Site edge) {
    double hinge = -DOOR_WIDTH / 2;
    List<Vector3d> points = new ArrayList<>(List.of(at(edge, hinge, 0)));
    for (int step = 0; step <= ARC_STEPS; step++) {
      double angle = Math.PI / 2 * step / ARC_STEPS;
      points.add(at(edge, hinge + DOOR_WIDTH * Math.cos(angle), DOOR_WIDTH * Math.sin(angle)));
    }
    points.add(points.getFirst());
    return OverlayShape.inWorld(Style.LINE, Colour.PLAIN, projection, points);
  }

  /** A bar in the wall. */
  private Stream<OverlayShape> window(Site edge) {
    double along = WINDOW_WIDTH / 2;
    double across = WINDOW_DEPTH / 2;
    return OverlayShape.inWorld(
        Style.SOLID,
        Colour.ADDING,
        projection,
        List.of(
            at(edge, -along, -across),
            at(edge, along, -across),
            at(edge, along, across),
            at(edge, -along, across)));
  }

  /** A point of the floor, so many half cells along an edge from its middle, and into its room. */
  private Vector3d at(Site edge, double along, double inward) {
    Heading way = edge.along();
    Heading in = view.plan().roomSide(edge);
    return view.point(
        edge.u() + along * way.x + inward * in.x, edge.v() + along * way.z + inward * in.z, 0);
  }
}
