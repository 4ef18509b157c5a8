package dev.diorama.editor.feature.lighting;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.EditGesture;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.OverlayShape;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.SurfacePicker;
import dev.diorama.editor.tool.Tool;
import dev.diorama.editor.tool.ViewState;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.joml.Vector3d;

/**
 * Aims the selected lights at what is clicked, and sets the active one's reach, cone and size by
 * handles.
 */
public record LightTool(EditSession session, SurfacePicker surfacePicker) implements Tool {
  /** In pixels: half of a handle's side, and how far from its middle it is still grabbed. */
  private static final double HANDLE = 4;

  private static final double GRAB = 10;

  @Override
  public String hint() {
    return selectedLights().isEmpty()
        ? "Click a light's pin to select it, or add one from the Light menu"
        : "Click or drag over a surface: aim the light at it    Drag a handle: set its reach, cone or size";
  }

  @Override
  public Gesture press(Pointer pointer) {
    Ids lights = selectedLights();
    if (lights.isEmpty()) {
      return Gesture.NONE;
    }
    Targets active = Targets.of(session.selection().active());
    return nearest(handles(session.world(), session.selection(), pointer.view()), pointer)
        .<Gesture>map(handle -> new HandleDrag(session, active, handle, pointer))
        .orElseGet(() ->
            new EditGesture(session) {
              @Override
              public void move(Pointer to) {
                show(
                    new Aim(
                        new Targets(lights),
                        Decimals.round(new Vector3d(surfacePicker.under(index(), to).point()))));
              }
            });
  }

  @Override
  public List<OverlayShape> overlay(ViewState state) {
    List<LightHandle> handles = handles(state.world(), state.selection(), state.view());
    LightHandle hovered =
        state.hover() == null ? null : nearest(handles, state.hover()).orElse(null);
    return handles.stream()
        .map(handle ->
            OverlayShape.square(
                OverlayShape.Colour.PLAIN,
                handle.equals(hovered),
                state.view().project(handle.position()),
                HANDLE))
        .toList();
  }

  private Ids selectedLights() {
    Nodes nodes = session.document().nodes();
    return Ids.of(session.selection().stream().filter(node -> Light.idIn(nodes.rest(node)) >= 0));
  }

  private static List<LightHandle> handles(World world, Selection selection, Projection view) {
    return selection.isEmpty()
        ? List.of()
        : LightOutline.lightAt(world, selection.active()).stream()
            .flatMap(placed -> LightHandle.of(placed, view).stream())
            .filter(handle -> view.faces(handle.position()))
            .toList();
  }

  private static Optional<LightHandle> nearest(List<LightHandle> handles, Pointer pointer) {
    ToDoubleFunction<LightHandle> distance = handle -> pointer.distanceTo(handle.position());
    return handles.stream()
        .filter(handle -> distance.applyAsDouble(handle) <= GRAB)
        .min(Comparator.comparingDouble(distance));
  }

  private static final class HandleDrag extends EditGesture {
    private final Targets light;
    private final LightHandle handle;
    private final Pointer start;
    private boolean moved;

    HandleDrag(EditSession session, Targets light, LightHandle handle, Pointer start) {
      super(session);
      this.light = light;
      this.handle = handle;
      this.start = start;
    }

    @Override
    public void move(Pointer pointer) {
      moved |= !pointer.isNear(start);
      if (moved) {
        handle
            .valueAt()
            .apply(pointer.ray())
            .ifPresent(value -> show(handle.field().set(light, value.floatValue())));
      }
    }

    @Override
    public Optional<String> hint() {
      return Optional.of("%s: %s".formatted(handle.field().label(), handle.field().description()));
    }
  }
}
