package dev.diorama.editor.feature.scatter;

import dev.diorama.editor.document.Edit;
import dev.diorama.editor.feature.scatter.ScatterLayout.Dab;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.tool.EditGesture;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.OptionValue;
import dev.diorama.editor.tool.OverlayShape;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.SurfacePicker;
import dev.diorama.editor.tool.ToolOption;
import dev.diorama.editor.tool.ViewState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The round tip that the scatter brush and the eraser share. */
public record Brush(EditSession session, SurfacePicker surfacePicker, OptionValue<Double> radius) {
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

  List<OverlayShape> overlay(ViewState viewState, OverlayShape.Colour colour) {
    return overlay(session.index(), viewState, colour);
  }

  private List<OverlayShape> overlay(
      SceneIndex index, ViewState viewState, OverlayShape.Colour colour) {
    if (viewState.hover() == null) {
      return List.of();
    }
    SurfacePicker.SurfacePoint at = surfacePicker.under(index, viewState.hover());
    List<Vector3d> circle = OverlayShape.circle(radius.get());
    circle.forEach(point -> point.add(at.point()));
    return OverlayShape.inWorld(OverlayShape.Style.AREA, colour, viewState.view(), circle).toList();
  }

  /** A stroke of overlapping dabs, in the world. */
  abstract static class Stroke extends EditGesture {
    final List<Dab> dabs = new ArrayList<>();
    private final Brush brush;
    private final OverlayShape.Colour colour;
    private @Nullable Pointer last;

    Stroke(Brush brush, OverlayShape.Colour colour) {
      super(brush.session());
      this.brush = brush;
      this.colour = colour;
    }

    /** Called for each new dab, with the instance under its centre or -1. */
    void touched(Dab dab, int node) {}

    abstract Edit edit();

    @Override
    public final void move(Pointer pointer) {
      int before = dabs.size();
      double radius = brush.radius().get();
      for (Pointer passed : pointer.pathFrom(last == null ? pointer : last)) {
        SurfacePicker.SurfacePoint at = brush.surfacePicker().under(index(), passed);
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
    public final Optional<List<OverlayShape>> overlay(ViewState viewState) {
      return Optional.of(brush.overlay(index(), viewState, colour));
    }
  }

  /** For {@code ordered}, see {@link EraseScattered}. */
  Gesture erase(boolean ordered) {
    return new Stroke(this, OverlayShape.Colour.ERASING) {
      @Override
      Edit edit() {
        return new EraseScattered(List.copyOf(dabs), ordered);
      }
    };
  }
}
