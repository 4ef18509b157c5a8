package dev.diorama.editor.spatial;

import dev.diorama.assets.column.LongIntMap;
import dev.diorama.assets.mesh.Bounds;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.joml.Vector3dc;

/** A spatial hash over squares of the XZ plane, for finding the things that reach a point. */
public final class SpatialHash<T> {
  /** What reaches more squares than this is tried at every point instead. */
  private static final int MAX_SQUARES = 256;

  private final double size;
  private final LongIntMap indices = new LongIntMap(0);
  private final List<List<T>> squares = new ArrayList<>();
  private final List<T> large = new ArrayList<>();

  /** It is quickest if most things are about {@code size} across. */
  public SpatialHash(double size) {
    this.size = Math.max(size, 1e-3);
  }

  public void add(T thing, Bounds reach) {
    if ((square(reach.maxX()) - square(reach.minX()) + 1.0)
            * (square(reach.maxZ()) - square(reach.minZ()) + 1.0)
        > MAX_SQUARES) {
      large.add(thing);
      return;
    }
    for (long x = square(reach.minX()); x <= square(reach.maxX()); x++) {
      for (long z = square(reach.minZ()); z <= square(reach.maxZ()); z++) {
        if (indices.get(key(x, z)) < 0) {
          indices.put(key(x, z), squares.size());
          squares.add(new ArrayList<>(2));
        }
        squares.get(indices.get(key(x, z))).add(thing);
      }
    }
  }

  /** Visits those that may reach a point. */
  public void forEachAt(Vector3dc point, Consumer<T> action) {
    anyAt(
        point,
        thing -> {
          action.accept(thing);
          return false;
        });
  }

  public boolean anyAt(Vector3dc point, Predicate<T> test) {
    int index = indices.get(key(square(point.x()), square(point.z())));
    return (index >= 0 && any(squares.get(index), test)) || any(large, test);
  }

  private static <T> boolean any(List<T> things, Predicate<T> test) {
    for (int i = 0; i < things.size(); i++) {
      if (test.test(things.get(i))) {
        return true;
      }
    }
    return false;
  }

  private long square(double coordinate) {
    return (long) Math.floor(coordinate / size);
  }

  private static long key(long x, long z) {
    return x * 0x9e3779b97f4a7c15L + z;
  }
}
