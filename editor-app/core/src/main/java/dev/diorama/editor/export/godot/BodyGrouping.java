package dev.diorama.editor.export.godot;

import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.SpatialPartition;
import dev.diorama.editor.spatial.World;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/**
 * Decides which solid nodes share a body. Jolt, Godot's default physics, drops all bodies past its
 * limit, and has none for the shapes of a body. So in a large level neighbours are joined.
 */
final class BodyGrouping {
  private static final int JOLT_LIMIT = 10_240;

  /**
   * The bodies and areas that a level may have. The rest of the limit is left for the game's own.
   */
  static final int BUDGET = 8_192;

  private static final int MAX_CELLS = 2_048;
  private static final int CELL_SIZE = 64;

  /** Jolt numbers a body's shapes and their triangles in 32 bits, so a larger mesh stays alone. */
  private static final int LARGE_MESH = 100_000;

  /** The members of one body, and the node under which it lies; -1 for the scene. */
  record Group(int parent, List<SolidNode> members, boolean joined) {}

  /** Nodes that a script or an animation would treat alike. */
  private record MotionAndProperties(int animatedNode, JsonObject properties) {}

  private BodyGrouping() {}

  static List<Group> of(List<SolidNode> solids, int areas, World world, Consumer<String> warnings) {
    BitSet own = own(solids, areas);
    List<Group> groups = new ArrayList<>();
    Map<Integer, List<SolidNode>> joined = new TreeMap<>();
    for (SolidNode solid : solids) {
      if (own.get(solid.node())) {
        groups.add(new Group(solid.node(), List.of(solid), false));
      } else {
        joined.computeIfAbsent(solid.animatedNode(), _ -> new ArrayList<>()).add(solid);
      }
    }
    int cellSize = cellSize(solids);
    Vector3d origin = new Vector3d();
    joined.forEach((animatedNode, all) -> {
      for (int[] cell :
          SpatialPartition.cut(
              all.size(),
              i -> world.origin(all.get(i).node(), origin),
              Math.ceilDiv(all.size(), cellSize))) {
        groups.add(new Group(animatedNode, IntStream.of(cell).mapToObj(all::get).toList(), true));
      }
    });
    if (groups.size() + areas > JOLT_LIMIT) {
      warnings.accept(
          String.format(
              Locale.ROOT,
              "The level needs %,d bodies, since animated nodes and volumes cannot be joined. Raise physics/jolt_physics_3d/limits/max_bodies in Godot's project settings above that.",
              groups.size() + areas));
    }
    return groups;
  }

  private static int cellSize(List<SolidNode> solids) {
    return Math.max(CELL_SIZE, Math.ceilDiv(solids.size(), MAX_CELLS));
  }

  /** The nodes that keep a body of their own: all if they fit, and else the rarest special ones. */
  private static BitSet own(List<SolidNode> solids, int areas) {
    BitSet own = new BitSet();
    Map<MotionAndProperties, IntList> special = new LinkedHashMap<>();
    for (SolidNode solid : solids) {
      if (solids.size() + areas <= BUDGET
          || solid.animatedNode() == solid.node()
          || solid.shape().mesh().triangleCount() > LARGE_MESH) {
        own.set(solid.node());
      } else if (solid.animatedNode() >= 0 || !solid.properties().isEmpty()) {
        special
            .computeIfAbsent(
                new MotionAndProperties(solid.animatedNode(), solid.properties()),
                _ -> new IntList())
            .add(solid.node());
      }
    }
    long animatedNodes =
        special.keySet().stream().map(MotionAndProperties::animatedNode).distinct().count();
    long room =
        BUDGET
            - areas
            - own.cardinality()
            - animatedNodes
            - Math.ceilDiv(solids.size(), cellSize(solids));
    for (Map.Entry<MotionAndProperties, IntList> alike :
        special.entrySet().stream()
            .sorted(Comparator.comparingInt(each -> each.getValue().size()))
            .toList()) {
      room -= alike.getValue().size();
      if (room < 0) {
        break;
      }
      alike.getValue().toIds().forEach(own::set);
    }
    return own;
  }
}
