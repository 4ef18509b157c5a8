package dev.diorama.editor.viewport;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.animation.Deformation;
import dev.diorama.assets.animation.MeshPose;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.BoxProjection;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.spatial.Rig;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.viewport.Shared.Use;
import dev.diorama.editor.viewport.Wardrobe.Choice;
import dev.diorama.editor.viewport.Wardrobe.Outfit;
import dev.diorama.render.Bending;
import dev.diorama.render.MeshHandle;
import dev.diorama.render.Scene;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;
import org.jspecify.annotations.Nullable;

/**
 * The rows whose meshes bend. Those that wear one outfit in one posture share a figure, so a crowd
 * of copies is skinned once and drawn as instances.
 */
final class Troupe {
  private record Costume(Use<Choice, Outfit> outfit, List<Deformation> parts) {}

  private record Role(Costume costume, MeshPose posture) {}

  private record Entrance(int row, Figure figure, Matrix4x3f space) {}

  private static final class Figure {
    final Role role;

    /** Null until it is settled, and if the renderer refuses it. */
    @Nullable MeshHandle mesh;

    Figure(Role role) {
      this.role = role;
    }
  }

  private final Scene scene;
  private final Consumer<String> warnings;
  private final Shared<Role, Figure> figures = new Shared<>();
  private final Map<Integer, Use<Role, Figure>> rows = new HashMap<>();
  private final List<Figure> fresh = new ArrayList<>();
  private final List<Entrance> entrances = new ArrayList<>();
  private final Set<String> told = new HashSet<>();

  Troupe(Scene scene, Consumer<String> warnings) {
    this.scene = scene;
    this.warnings = warnings;
  }

  /** Has a row show a rigged node, from the next {@link #settle} on. */
  void enter(int row, Use<Choice, Outfit> outfit, Rig rig, World world, FloatingOrigin origin) {
    leave(row);
    Role role = new Role(new Costume(outfit, rig.parts()), rig.posture(world));
    Use<Role, Figure> use =
        figures.take(
            role,
            _ -> {
              fresh.add(new Figure(role));
              return fresh.getLast();
            });
    rows.put(row, use);
    entrances.add(
        new Entrance(
            row, use.value, origin.toScene(rig.space(world, new Matrix4x3d()), new Matrix4x3f())));
  }

  /** The caller must give the row something else to show. */
  void leave(int row) {
    Use<Role, Figure> use = rows.isEmpty() ? null : rows.remove(row);
    if (use != null) {
      figures.give(use);
    }
  }

  /** Places the rows that have entered. Figures that were left are bent anew, not made anew. */
  void settle(World world) {
    Map<Costume, Deque<MeshHandle>> spare = new HashMap<>();
    figures.sweep(left -> {
      if (left.mesh != null) {
        spare.computeIfAbsent(left.role.costume(), _ -> new ArrayDeque<>()).add(left.mesh);
      }
    });
    for (Figure figure : fresh) {
      figure.mesh = spare.getOrDefault(figure.role.costume(), new ArrayDeque<>()).poll();
      if (figure.mesh == null) {
        figure.mesh = make(figure.role, world.document().model());
      } else {
        scene.pose(figure.mesh, figure.role.posture());
      }
    }
    for (Entrance entrance : entrances) {
      MeshHandle rest = entrance.figure().role.costume().outfit().value.mesh();
      scene.place(
          entrance.row(),
          Objects.requireNonNullElse(entrance.figure().mesh, rest),
          entrance.space());
    }
    fresh.clear();
    entrances.clear();
    spare.values().forEach(meshes -> meshes.forEach(scene::free));
    world.rigWarnings().forEach(this::tell);
  }

  private @Nullable MeshHandle make(Role role, Model model) {
    Use<Choice, Outfit> outfit = role.costume().outfit();
    List<Primitive> primitives = model.mesh(outfit.key.mesh());
    List<Bending> parts = new ArrayList<>();
    for (int slot = 0; slot < primitives.size(); slot++) {
      Primitive primitive = primitives.get(slot);
      // A shape that was given UVs had its vertices split for that.
      Ids sources =
          hasUvs(outfit.value.parts().get(slot).shape()) && !hasUvs(primitive.shape())
              ? BoxProjection.of(primitive.shape()).sources()
              : Ids.of(IntStream.range(0, primitive.shape().vertexCount()));
      parts.add(new Bending(role.costume().parts().get(slot), sources));
    }
    try {
      return scene.addFigure(outfit.value.mesh(), parts, role.posture());
    } catch (Refusal e) {
      tell("meshes[%d] is drawn unbent. %s".formatted(outfit.key.mesh(), e.getMessage()));
      return null;
    }
  }

  private static boolean hasUvs(Shape shape) {
    return shape.attributes().containsKey(BoxProjection.UV);
  }

  private void tell(String warning) {
    if (told.add(warning)) {
      warnings.accept(warning);
    }
  }
}
