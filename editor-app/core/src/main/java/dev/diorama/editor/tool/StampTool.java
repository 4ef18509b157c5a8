package dev.diorama.editor.tool;

import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.Place;
import dev.diorama.editor.spatial.SceneIndex;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.jspecify.annotations.Nullable;

/** Places the chosen model with each click. */
final class StampTool implements Tool {
  private final EditSession bench;
  private final LibraryChoice palette;
  private final TransformOptions guides;
  private final SurfacePicker terrain;
  private final OptionValue<Double> turn = OptionValue.of(0.0);
  private final OptionValue<Boolean> leaning = OptionValue.of(false);

  StampTool(
      EditSession bench, LibraryChoice palette, TransformOptions guides, SurfacePicker terrain) {
    this.bench = bench;
    this.palette = palette;
    this.guides = guides;
    this.terrain = terrain;
  }

  @Override
  public String hint() {
    return palette
        .model()
        .map(model ->
            "Click: place %s    R: quarter turn    + and -: turn a step    [ and ]: other model    Ctrl: snap"
                .formatted(model.name()))
        .orElse(LibraryChoice.NO_MODEL);
  }

  @Override
  public List<ToolOption> options() {
    return Stream.concat(
            Stream.of(
                ToolOption.Amount.signed("Turn", turn),
                new ToolOption.Switch("Lean with the surface", leaning)),
            guides.snapOptions(TransformMode.MOVE).stream())
        .toList();
  }

  @Override
  public boolean type(char key) {
    double by =
        switch (key) {
          case 'r' -> 90;
          case '+', '=' -> guides.angle();
          case '-' -> -guides.angle();
          default -> 0;
        };
    turn.set((turn.get() + by) % 360);
    return by != 0 || palette.type(key);
  }

  @Override
  public Optional<Edit> ghost(@Nullable Pointer hover) {
    return hover == null ? Optional.empty() : placing(bench.index(), hover);
  }

  @Override
  public Gesture press(Pointer start) {
    return new EditGesture(bench) {
      @Override
      public void move(Pointer pointer) {
        placing(index(), pointer).ifPresent(this::show);
      }
    };
  }

  private Optional<Edit> placing(SceneIndex index, Pointer pointer) {
    return palette
        .model()
        .map(model -> {
          SurfacePicker.Footing footing = terrain.snapped(index, pointer);
          Quaterniond rotation = new Quaterniond();
          if (leaning.get()) {
            rotation.rotationTo(Axis.Y.direction(), footing.normal());
          }
          return new Place(
              model.id(), footing.point(), rotation.rotateY(Math.toRadians(turn.get())));
        });
  }
}
