package dev.diorama.editor.tool;

import dev.diorama.editor.document.Layout.Dab;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.EraseScattered;
import dev.diorama.editor.spatial.SceneIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The round tip that the scatter brush and the eraser share. */
record Brush(Workbench bench, Terrain terrain, Value<Double> radius) {
  private static final double GROWTH = 1.25;

  Option.Amount option() {
    return Option.Amount.positive("Radius", radius);
  }

  boolean type(char key) {
    boolean own = key == '[' || key == ']';
    if (own) {
      option().set(radius.get() * (key == ']' ? GROWTH : 1 / GROWTH));
    }
    return own;
  }

  List<Mark> marks(Sight sight, Mark.Ink ink) {
    return marks(bench.index(), sight, ink);
  }

  private List<Mark> marks(SceneIndex index, Sight sight, Mark.Ink ink) {
    if (sight.hover() == null) {
      return List.of();
    }
    Terrain.Footing at = terrain.under(index, sight.hover());
    List<Vector3d> circle = Mark.arc(Axis.Y.direction(), new Vector3d(radius.get(), 0, 0), Math.PI);
    circle.forEach(point -> point.add(at.point()));
    return Mark.inWorld(Mark.Form.AREA, ink, sight.view(), circle).toList();
  }

  /** A stroke of overlapping dabs, in the world. */
  abstract static class Dabbing extends Stroke {
    final List<Dab> dabs = new ArrayList<>();
    private final Brush brush;
    private final Mark.Ink ink;
    private @Nullable Pointer last;

    Dabbing(Brush brush, Mark.Ink ink) {
      super(brush.bench());
      this.brush = brush;
      this.ink = ink;
    }

    /** Hears of each new dab, and of the instance under its centre or -1. */
    void touched(Dab dab, int node) {}

    abstract Edit edit();

    @Override
    public final void move(Pointer pointer) {
      int before = dabs.size();
      double radius = brush.radius().get();
      for (Pointer passed : pointer.trailFrom(last == null ? pointer : last)) {
        Terrain.Footing at = brush.terrain().under(index(), passed);
        if (dabs.isEmpty() || dabs.getLast().centre().distance(at.point()) > radius / 2) {
          dabs.add(new Dab(at.point(), radius, at.node() < 0));
          touched(dabs.getLast(), at.node());
        }
      }
      last = pointer;
      if (dabs.size() > before) {
        show(edit());
      }
    }

    @Override
    public final Optional<List<Mark>> marks(Sight sight) {
      return Optional.of(brush.marks(index(), sight, ink));
    }
  }

  /** For {@code ordered}, see {@link EraseScattered}. */
  Gesture erase(boolean ordered) {
    return new Dabbing(this, Mark.Ink.ERASING) {
      @Override
      Edit edit() {
        return new EraseScattered(world, List.copyOf(dabs), ordered);
      }
    };
  }
}
