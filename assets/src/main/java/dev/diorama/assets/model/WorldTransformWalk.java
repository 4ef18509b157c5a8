package dev.diorama.assets.model;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4x3d;

/** Walks a hierarchy of any depth with each node's place in the world, holding only one branch. */
public final class WorldTransformWalk {
  /** Sees each node, parents first. */
  @FunctionalInterface
  public interface Visitor {
    /** The node's children start from {@code world} as this leaves it. It is reused afterwards. */
    void visit(int node, Matrix4x3d world);
  }

  private WorldTransformWalk() {}

  public static void walk(Nodes nodes, Ids roots, Visitor visitor) {
    IntList branch = new IntList();
    List<Matrix4x3d> worlds = new ArrayList<>(List.of(new Matrix4x3d()));
    Matrix4x3d local = new Matrix4x3d();
    nodes.descend(
        roots,
        node -> {
          while (!branch.isEmpty() && branch.get(branch.size() - 1) != nodes.parent(node)) {
            branch.removeLast();
          }
          branch.add(node);
          int depth = branch.size();
          if (depth == worlds.size()) {
            worlds.add(new Matrix4x3d());
          }
          visitor.visit(
              node, worlds.get(depth - 1).mul(nodes.local(node, local), worlds.get(depth)));
          return true;
        });
  }
}
