package dev.diorama.assets.mesh;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.mesh.Geometry.Topology;
import java.util.Arrays;
import java.util.List;

/** glTF's primitive modes, in the order of their numbers. */
public enum PrimitiveMode {
  POINTS,
  LINES,
  LINE_LOOP,
  LINE_STRIP,
  TRIANGLES,
  TRIANGLE_STRIP,
  TRIANGLE_FAN;

  public static PrimitiveMode of(JsonCursor mode) {
    return mode.exists() ? List.of(values()).get(mode.index(values().length, "modes")) : TRIANGLES;
  }

  /** glTF's {@code mode}. */
  public int code() {
    return List.of(values()).indexOf(this);
  }

  public Topology topology() {
    return switch (this) {
      case POINTS -> Topology.POINTS;
      case LINES, LINE_LOOP, LINE_STRIP -> Topology.LINES;
      case TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN -> Topology.TRIANGLES;
    };
  }

  /** How many points, lines or triangles this many indices make. */
  public int count(int indices) {
    return switch (this) {
      case POINTS, LINES, TRIANGLES -> indices / topology().corners();
      case LINE_LOOP -> indices < 2 ? 0 : indices;
      case LINE_STRIP -> Math.max(indices - 1, 0);
      case TRIANGLE_STRIP, TRIANGLE_FAN -> Math.max(indices - 2, 0);
    };
  }

  /** The same shapes as a plain list, each triangle wound as the specification says. */
  public int[] toList(int[] indices) {
    int corners = topology().corners();
    if (this == TRIANGLES) {
      return Arrays.copyOf(indices, count(indices.length) * corners);
    }
    int[] list = new int[Math.multiplyExact(count(indices.length), corners)];
    Arrays.setAll(list, at -> indices[source(at / corners, at % corners, indices.length)]);
    return list;
  }

  private int source(int shape, int corner, int length) {
    return switch (this) {
      case POINTS, LINES, TRIANGLES -> shape * topology().corners() + corner;
      case LINE_LOOP, LINE_STRIP -> (shape + corner) % length;
      case TRIANGLE_STRIP -> shape + (shape % 2 == 0 || corner == 0 ? corner : 3 - corner);
      case TRIANGLE_FAN -> corner == 2 ? 0 : shape + 1 + corner;
    };
  }
}
