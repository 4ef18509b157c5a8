package dev.diorama.editor.feature.library;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.WorldTransformWalk;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.spatial.World;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Which part of a model's template each node of its reloaded file is. Parts are paired by name,
 * geometry and place, the strongest evidence first, since exporters renumber names and artists move
 * and remodel things. A part that an earlier reload left out can be matched too.
 */
final class PartMatcher {
  /** Beyond this many pairs, leftovers are not compared by overlap. */
  private static final int MAX_PAIRS = 250_000;

  /**
   * What a part is known by.
   *
   * @param geometry its mesh's counts and box; empty for a group
   * @param place its matrix in the model, rounded
   */
  private record Part(int row, String name, List<Long> geometry, List<Long> place, Bounds box) {}

  private final Nodes nodes;
  private final List<Part> olds;
  private final List<Part> news;
  private final Map<Integer, Integer> matches = new HashMap<>();
  private final Set<Integer> taken = new HashSet<>();

  private PartMatcher(World world, int oldRoot, int newRoot) {
    nodes = world.document().nodes();
    olds = parts(world, oldRoot);
    news = parts(world, newRoot);
    pair(newRoot, oldRoot);
  }

  /** From the new rows to the old ones. The roots match. */
  static Map<Integer, Integer> match(World world, int oldRoot, int newRoot) {
    PartMatcher matcher = new PartMatcher(world, oldRoot, newRoot);
    matcher.pairBy(part -> List.of(part.name(), part.geometry(), part.place()));
    matcher.pairBy(
        part -> part.geometry().isEmpty() ? null : List.of(part.geometry(), part.place()));
    matcher.pairBy(part -> part.name().isEmpty() ? null : List.of(part.name(), part.geometry()));
    matcher.pairBy(part -> part.name().isEmpty() ? null : part.name());
    matcher.pairBy(part -> part.geometry().isEmpty() ? null : part.geometry());
    matcher.pairByOverlap();
    matcher.pairParents();
    matcher.pairChildrenInOrder();
    return matcher.matches;
  }

  private static List<Part> parts(World world, int root) {
    Document document = world.document();
    Map<Integer, List<Long>> geometries = new HashMap<>();
    List<Part> parts = new ArrayList<>();
    WorldTransformWalk.walk(
        document.nodes(),
        Ids.of(root),
        (row, place) -> {
          int mesh =
              document.has(EntityType.of(Kind.MESH), document.nodes().mesh(row))
                  ? document.nodes().mesh(row)
                  : -1;
          parts.add(
              new Part(
                  row,
                  document.nodes().name(row),
                  geometries.computeIfAbsent(mesh, _ -> geometry(world, mesh)),
                  rounded(place.get(new double[12])),
                  world.meshBounds(mesh).transformed(place)));
        });
    return parts;
  }

  private static List<Long> geometry(World world, int mesh) {
    Bounds box = world.meshBounds(mesh);
    long triangles =
        world.document().model().mesh(mesh).stream()
            .mapToLong(slot -> slot.shape().triangleCount())
            .sum();
    return mesh < 0
        ? List.of()
        : rounded(
            (double) triangles,
            box.minX(),
            box.minY(),
            box.minZ(),
            box.maxX(),
            box.maxY(),
            box.maxZ());
  }

  private static List<Long> rounded(double... numbers) {
    return DoubleStream.of(numbers).mapToObj(number -> Math.round(number * 1e3)).toList();
  }

  private void pair(int fresh, int old) {
    matches.put(fresh, old);
    taken.add(old);
  }

  private List<Part> freeOlds() {
    return olds.stream().filter(part -> !taken.contains(part.row())).toList();
  }

  private List<Part> freeNews() {
    return news.stream().filter(part -> !matches.containsKey(part.row())).toList();
  }

  /** Pairs the unmatched parts whose key is unique among both the old and the new ones. */
  private void pairBy(Function<Part, @Nullable Object> kind) {
    Map<Object, Integer> old = unique(freeOlds(), kind);
    unique(freeNews(), kind)
        .forEach((key, fresh) -> {
          Integer match = old.get(key);
          if (match != null) {
            pair(fresh, match);
          }
        });
  }

  private static Map<Object, Integer> unique(
      List<Part> parts, Function<Part, @Nullable Object> kind) {
    Map<Object, Integer> rows = new HashMap<>();
    for (Part part : parts) {
      Object key = kind.apply(part);
      if (key != null) {
        rows.merge(key, part.row(), (_, _) -> -1);
      }
    }
    rows.values().removeIf(row -> row < 0);
    return rows;
  }

  /** A part that was renamed and remodelled at once still fills most of the same space. */
  private void pairByOverlap() {
    List<Part> old = freeOlds();
    List<Part> fresh = freeNews();
    if ((long) old.size() * fresh.size() > MAX_PAIRS) {
      return;
    }
    for (Part part : fresh) {
      old.stream()
          .filter(other -> !taken.contains(other.row()) && overlap(part.box(), other.box()) > 0.5)
          .max(Comparator.comparingDouble(other -> overlap(part.box(), other.box())))
          .ifPresent(other -> pair(part.row(), other.row()));
    }
  }

  /** The shared volume over that of the box around both. Flat boxes are thickened. */
  private static double overlap(Bounds a, Bounds b) {
    if (a.isEmpty() || b.isEmpty()) {
      return 0;
    }
    Vector3d all = a.union(b).size();
    double thickness = all.length() / 50;
    Vector3d shared =
        a.max()
            .min(b.max())
            .sub(a.min().max(b.min()))
            .add(thickness, thickness, thickness)
            .max(new Vector3d())
            .div(all.add(thickness, thickness, thickness));
    return shared.x * shared.y * shared.z;
  }

  /** A renamed group is known by its children. */
  private void pairParents() {
    for (Part part : news.reversed()) {
      int parent = nodes.parent(part.row());
      int oldParent = nodes.parent(matches.getOrDefault(part.row(), -1));
      if (parent >= 0
          && oldParent >= 0
          && !matches.containsKey(parent)
          && !taken.contains(oldParent)
          && nodes.mesh(parent) < 0
          && nodes.mesh(oldParent) < 0) {
        pair(parent, oldParent);
      }
    }
  }

  private void pairChildrenInOrder() {
    for (Part part : news) {
      Map<String, Deque<Integer>> free = new HashMap<>();
      nodes.children(matches.getOrDefault(part.row(), -1)).stream()
          .filter(child -> !taken.contains(child))
          .forEach(
              child -> free.computeIfAbsent(nodes.name(child), _ -> new ArrayDeque<>()).add(child));
      nodes.children(part.row()).stream()
          .filter(child -> !matches.containsKey(child))
          .forEach(child -> {
            Deque<Integer> alike = free.get(nodes.name(child));
            if (alike != null && !alike.isEmpty()) {
              pair(child, alike.remove());
            }
          });
    }
  }
}
