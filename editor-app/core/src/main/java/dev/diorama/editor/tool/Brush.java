package dev.diorama.editor.tool;

import dev.diorama.editor.document.ScatterLayout.Dab;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.EraseScattered;
import dev.diorama.editor.spatial.SceneIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The round tip that the scatter brush and the eraser share. */
record Brush(EditSession bench, SurfacePicker terrain, OptionValue<Double> radius) {
  private static final double GROWTH = 1.25;

  ToolOption.Amount option() {
    return ToolOption.Amount.positive("Radius", radius);
  }

  boolean type(char key) {
    boolean own = key == '[' || key == ']';
    if (own) {
      option().set(radius.get() * (key == ']' ? GROWTH : 1 / GROWTH));
    }
    return own;
  }

  List<OverlayShape> marks(ViewState sight, OverlayShape.Ink ink) {
    return marks(bench.index(), sight, ink);
  }

  private List<OverlayShape> marks(SceneIndex index, ViewState sight, OverlayShape.Ink ink) {
    if (sight.hover() == null) {
      return List.of();
    }
    SurfacePicker.Footing at = terrain.under(index, sight.hover());
    List<Vector3d> circle =
        OverlayShape.arc(Axis.Y.direction(), new Vector3d(radius.get(), 0, 0), Math.PI);
    circle.forEach(point -> point.add(at.point()));
    return OverlayShape.inWorld(OverlayShape.Form.AREA, ink, sight.view(), circle).toList();
  }

  /** A stroke of overlapping dabs, in the world. */
  abstract static class Dabbing extends EditGesture {
    final List<Dab> dabs = new ArrayList<>();
    private final Brush brush;
    private final OverlayShape.Ink ink;
    private @Nullable Pointer last;

    Dabbing(Brush brush, OverlayShape.Ink ink) {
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
        SurfacePicker.Footing at = brush.terrain().under(index(), passed);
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
    public final Optional<List<OverlayShape>> marks(ViewState sight) {
      return Optional.of(brush.marks(index(), sight, ink));
    }
  }

  /** For {@code ordered}, see {@link EraseScattered}. */
  Gesture erase(boolean ordered) {
    return new Dabbing(this, OverlayShape.Ink.ERASING) {
      @Override
      Edit edit() {
        return new EraseScattered(world, List.copyOf(dabs), ordered);
      }
    };
  }
}
