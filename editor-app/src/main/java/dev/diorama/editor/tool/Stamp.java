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
final class Stamp implements Tool {
  private final Workbench bench;
  private final Palette palette;
  private final Guides guides;
  private final Terrain terrain;
  private final Value<Double> turn = Value.of(0.0);
  private final Value<Boolean> leaning = Value.of(false);

  Stamp(Workbench bench, Palette palette, Guides guides, Terrain terrain) {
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
        .orElse(Palette.NO_MODEL);
  }

  @Override
  public List<Option> options() {
    return Stream.concat(
            Stream.of(
                Option.Amount.signed("Turn", turn),
                new Option.Switch("Lean with the surface", leaning)),
            guides.snapOptions(Motion.MOVE).stream())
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
    return new Stroke(bench) {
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
          Terrain.Footing footing = terrain.snapped(index, pointer);
          Quaterniond rotation = new Quaterniond();
          if (leaning.get()) {
            rotation.rotationTo(Axis.Y.direction(), footing.normal());
          }
          return new Place(
              model.id(), footing.point(), rotation.rotateY(Math.toRadians(turn.get())));
        });
  }
}
