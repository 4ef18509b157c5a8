package dev.diorama.editor.feature.rooms;

import dev.diorama.editor.feature.recipe.HashRandom;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.feature.recipe.Instance;
import dev.diorama.editor.feature.rooms.MeasuredKit.Measured;
import dev.diorama.editor.spatial.Heading;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Lays a kit's pieces out on a plan, site by site. Walls stand centred on edges. Where two meet
 * with no piece for the joint, one is lengthened to close the corner, and the other ends inside it.
 * Pieces that overlap stand at slightly different heights, so that no two faces share a plane.
 */
final class RoomLayout {
  /** How many clearances a piece is sunk into its floor. */
  private static final int POST_DEPTH = 1;

  private static final int DEPTH_ALONG_Z = 2;
  private static final int DEPTH_ALONG_X = 3;
  private static final int CEILING_DEPTH = 4;

  /** The pieces of one site, whose ids must differ. */
  private static final int FLOOR = 0;

  private static final int CEILING = 1;
  private static final int STAIRS = 2;
  private static final int JOINT = 3;
  private static final int WALLS = 4;

  /** A corner or a junction, turned to its walls. {@code reach} is in the plan's metres. */
  private record Joint(Measured piece, int turns, double reach) {}

  private final RoomsRecipe recipe;
  private final FloorPlan plan;
  private final MeasuredKit kit;
  private final List<Measured> joints;
  private final List<Measured> posts;

  /**
   * Whether the kit's corners reach half a cell, so that its walls go from the middle of one edge
   * to that of the next.
   */
  private final boolean isStaggered;

  RoomLayout(RoomsRecipe recipe, MeasuredKit kit) {
    this.recipe = recipe;
    this.plan = recipe.plan();
    this.kit = kit;
    List<Measured> all =
        Stream.of(KitRole.CORNER, KitRole.JUNCTION, KitRole.PILLAR)
            .flatMap(role -> kit.pieces(role).stream())
            .toList();
    joints = all.stream().filter(each -> each.shape().arms() != 0).toList();
    posts = all.stream().filter(each -> each.shape().arms() == 0).toList();
    isStaggered =
        joints.stream()
            .anyMatch(each -> isJoint(each.shape().arms()) && reach(each) == kit.cell / 2);
  }

  List<Instance> instances(long block) {
    List<Instance> out = new ArrayList<>();
    FloorPlan.sitesOf(block)
        .forEach(site -> {
          if (site.isCell()) {
            cell(site, out);
          } else if (site.isEdge()) {
            edge(site, out);
          } else {
            corner(site, out);
          }
        });
    return out;
  }

  private static long id(Site site, int slot) {
    return InputHash.START
        .with((long) site.u())
        .with((long) site.v())
        .with((long) site.storey())
        .with((long) slot)
        .value();
  }

  private Measured choose(List<Measured> pieces, long id) {
    return MeasuredKit.choose(pieces, new HashRandom(recipe.seed()).of(id).roll(0));
  }

  private static Quaterniond turn(int quarters) {
    return new Quaterniond().rotationY(quarters * Math.PI / 2);
  }

  private void cell(Site cell, List<Instance> out) {
    Mark mark = plan.at(cell);
    if (mark == Mark.NONE) {
      return;
    }
    if (plan.at(cell.above(-1)).wayUp() == null) {
      out.add(slab(cell, FLOOR, KitRole.FLOOR, 0, new Quaterniond()));
    }
    Heading up = mark.wayUp();
    if (up != null && !kit.pieces(KitRole.STAIRS).isEmpty()) {
      Measured stairs = choose(kit.pieces(KitRole.STAIRS), id(cell, STAIRS));
      out.add(
          stairs.at(
              id(cell, STAIRS),
              kit.point(cell),
              turn(up.quarters),
              fit(stairs, kit.cell, kit.storeyHeight, kit.cell - 2 * kit.clearance)));
    }
    // A floor with no thickness cannot be seen from below.
    boolean isCovered =
        plan.has(cell.above(1))
            && (up != null || kit.storeyHeight > kit.wallHeight + kit.clearance);
    if (recipe.ceilings() && !isCovered) {
      boolean hasOwn = !kit.pieces(KitRole.CEILING).isEmpty();
      out.add(
          slab(
              cell,
              CEILING,
              hasOwn ? KitRole.CEILING : KitRole.FLOOR,
              kit.wallHeight - CEILING_DEPTH * kit.clearance,
              new Quaterniond().rotationX(hasOwn ? 0 : Math.PI)));
    }
  }

  private Instance slab(Site cell, int slot, KitRole role, double height, Quaterniondc pose) {
    Measured piece = choose(kit.pieces(role), id(cell, slot));
    Vector3d scale = fit(piece, kit.cell, 0, kit.cell);
    return piece.at(
        id(cell, slot), kit.point(cell).add(0, height, 0), pose, scale.setComponent(1, scale.x));
  }

  /**
   * The scale that gives a piece this size. Along an axis where either size is 0, it keeps the
   * walls' scale.
   */
  private Vector3d fit(Measured piece, double... size) {
    Vector3d scale = new Vector3d(kit.wallScale);
    for (int axis = 0; axis < 3; axis++) {
      if (size[axis] > 0 && piece.shape().size().get(axis) > 0) {
        scale.setComponent(axis, size[axis] / piece.shape().size().get(axis));
      }
    }
    return scale;
  }

  /** Under another storey a wall goes on through the floor, so that the outside has no gap. */
  private double height(Site site) {
    for (int u = -(site.u() & 1); u <= (site.u() & 1); u += 2) {
      for (int v = -(site.v() & 1); v <= (site.v() & 1); v += 2) {
        if (plan.has(new Site(site.u() + u, site.v() + v, site.storey() + 1))) {
          return kit.storeyHeight;
        }
      }
    }
    return kit.wallHeight;
  }

  private void edge(Site edge, List<Instance> out) {
    Mark mark = plan.wallAt(edge);
    KitRole role =
        mark == Mark.DOOR
            ? KitRole.DOOR
            : mark == Mark.WINDOW && !kit.pieces(KitRole.WINDOW).isEmpty()
                ? KitRole.WINDOW
                : KitRole.WALL;
    if (mark != Mark.NONE && !kit.pieces(role).isEmpty()) {
      Heading along = edge.along();
      double from = setback(edge.step(along, -1), along) - kit.cell / 2;
      double to = kit.cell / 2 - setback(edge.step(along, 1), along.opposite());
      wall(edge, edge, role, from, to, out);
    }
  }

  /**
   * Fills a stretch of an edge's line, which is measured from the middle of {@code site}. It faces
   * the edge's room.
   */
  private void wall(
      Site site, Site edge, KitRole role, double from, double to, List<Instance> out) {
    if (to - from < kit.clearance) {
      return;
    }
    Heading along = edge.along();
    int slot = WALLS + (along == Heading.EAST ? 0 : 1);
    Heading front = plan.roomSide(edge);
    boolean needsBack = kit.wallThickness < kit.clearance && plan.has(edge.step(front, -1));
    double usual = kit.pieces(role).getFirst().shape().size().x() * kit.wallScale;
    int count = role == KitRole.WALL ? Math.clamp(Math.round((to - from) / usual), 1, 16) : 1;
    double length = (to - from) / count;
    for (int index = 0; index < (needsBack ? 2 : 1) * count; index++) {
      long id = id(site, slot + 2 * index);
      Measured piece = choose(kit.pieces(role), id);
      double middle = from + (index % count + 0.5) * length;
      Vector3d point =
          kit.point(site)
              .add(
                  along.x * middle,
                  -(along == Heading.EAST ? DEPTH_ALONG_X : DEPTH_ALONG_Z) * kit.clearance,
                  along.z * middle);
      // A door of another kit takes the walls' thickness.
      double thickness =
          Math.abs(piece.shape().size().y() * kit.wallScale / kit.wallHeight - 1) > 0.1
              ? kit.wallThickness
              : 0;
      out.add(
          piece.at(
              id,
              point,
              turn(front.quarters + (index < count ? 1 : 3)),
              fit(piece, length, height(edge), thickness)));
    }
  }

  /** How far from a corner the wall begins that leaves it in a direction. */
  private double setback(Site corner, Heading arm) {
    int arms = arms(corner);
    Joint joint = joint(corner, arms);
    if (joint != null) {
      return joint.reach();
    }
    if (isSpanned(corner, arm)) {
      return kit.cell / 2;
    }
    boolean isOpenCorner =
        Integer.bitCount(arms) == 2
            && isJoint(arms)
            && (posts.isEmpty()
                || width(choose(posts, id(corner, JOINT))) < kit.wallThickness - kit.clearance);
    return isOpenCorner && arm.x != 0 ? -kit.wallThickness / 2 - kit.clearance : 0;
  }

  private double width(Measured post) {
    return Math.min(post.shape().size().x(), post.shape().size().z()) * kit.wallScale;
  }

  /**
   * Whether one wall runs through a corner, from the middle of the edge on one side to that on the
   * other.
   */
  private boolean isSpanned(Site corner, Heading arm) {
    return isStaggered && isPlain(corner, arm) && isPlain(corner, arm.opposite());
  }

  private boolean isPlain(Site corner, Heading arm) {
    return plan.wallAt(corner.step(arm, 1)) == Mark.WALL;
  }

  private int arms(Site corner) {
    return Heading.mask(arm -> plan.wallAt(corner.step(arm, 1)) != Mark.NONE);
  }

  private static boolean isJoint(int arms) {
    return Integer.bitCount(arms) > 1 && !Heading.isStraight(arms);
  }

  /**
   * How far a joint's arms reach. A reach of about half a cell, or a whole one, is rounded to
   * exactly that.
   */
  private double reach(Measured joint) {
    double halves = joint.shape().reach() * kit.wallScale / (kit.cell / 2);
    return (Math.abs(halves - Math.rint(halves)) < 0.2 && halves > 0.5 ? Math.rint(halves) : halves)
        * kit.cell
        / 2;
  }

  /** Null if no piece fits, or if it would run into a door, a window or the next joint. */
  private @Nullable Joint joint(Site corner, int arms) {
    if (!isJoint(arms) || joints.isEmpty()) {
      return null;
    }
    List<Measured> fitting =
        joints.stream()
            .filter(each ->
                Heading.turnsBetween(each.shape().arms(), arms) >= 0
                    && hasRoom(corner, arms, reach(each)))
            .toList();
    if (fitting.isEmpty()) {
      return null;
    }
    Measured piece = choose(fitting, id(corner, JOINT));
    return new Joint(piece, Heading.turnsBetween(piece.shape().arms(), arms), reach(piece));
  }

  private boolean hasRoom(Site corner, int arms, double reach) {
    return reach <= kit.cell
        && Heading.ALL.stream()
            .filter(arm -> arm.isIn(arms))
            .allMatch(arm ->
                (reach < kit.cell / 4 || isPlain(corner, arm))
                    && (reach <= kit.cell / 2
                        || (!isStaggered && !isJoint(arms(corner.step(arm, 2))))));
  }

  private void corner(Site corner, List<Instance> out) {
    int arms = arms(corner);
    if (arms == 0) {
      return;
    }
    long id = id(corner, JOINT);
    Joint joint = joint(corner, arms);
    if (joint != null) {
      Vector3d scale = fit(joint.piece(), 0, height(corner), 0);
      double level = joint.reach() / joint.piece().shape().reach();
      out.add(
          joint
              .piece()
              .at(
                  id,
                  kit.point(corner).sub(0, DEPTH_ALONG_X * kit.clearance, 0),
                  turn(joint.turns()),
                  scale.set(level, scale.y, level)));
      return;
    }
    for (Heading arm : List.of(Heading.EAST, Heading.SOUTH)) {
      if (isSpanned(corner, arm)) {
        wall(corner, corner.step(arm, 1), KitRole.WALL, -kit.cell / 2, kit.cell / 2, out);
      }
    }
    if (!posts.isEmpty() && (recipe.pillarsAlongWalls() || !Heading.isStraight(arms))) {
      Measured post = choose(posts, id);
      double side =
          Math.abs(width(post) - kit.wallThickness) < 2 * kit.clearance
              ? kit.wallThickness + 4 * kit.clearance
              : 0;
      double own = post.shape().size().y() * kit.wallScale;
      boolean keepsHeight =
          height(corner) == kit.wallHeight && own > kit.wallHeight && own < 1.2 * kit.wallHeight;
      out.add(
          post.at(
              id,
              kit.point(corner).sub(0, POST_DEPTH * kit.clearance, 0),
              turn(0),
              fit(post, side, keepsHeight ? 0 : height(corner), side)));
    }
  }
}
