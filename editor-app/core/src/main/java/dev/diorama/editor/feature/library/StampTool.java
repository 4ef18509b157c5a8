package dev.diorama.editor.feature.library;

import dev.diorama.editor.document.Edit;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.tool.EditGesture;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.LibraryChoice;
import dev.diorama.editor.tool.OptionValue;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.Stamp;
import dev.diorama.editor.tool.SurfacePicker;
import dev.diorama.editor.tool.Tool;
import dev.diorama.editor.tool.ToolOption;
import dev.diorama.editor.tool.TransformMode;
import dev.diorama.editor.tool.TransformOptions;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Places the chosen model, light, marker or volume with each click. */
public final class StampTool implements Tool {
  private final EditSession session;
  private final LibraryChoice libraryChoice;
  private final TransformOptions transformOptions;
  private final SurfacePicker surfacePicker;
  private final OptionValue<Double> turn = OptionValue.of(0.0);
  private final OptionValue<Boolean> leaning = OptionValue.of(false);

  public StampTool(
      EditSession session,
      LibraryChoice libraryChoice,
      TransformOptions transformOptions,
      SurfacePicker surfacePicker) {
    this.session = session;
    this.libraryChoice = libraryChoice;
    this.transformOptions = transformOptions;
    this.surfacePicker = surfacePicker;
  }

  @Override
  public String hint() {
    return stamp()
        .map(stamp ->
            "Click: place %s    R: quarter turn    + and -: turn a step    [ and ]: other model    Ctrl: snap"
                .formatted(stamp.title()))
        .orElse(LibraryChoice.NO_MODEL);
  }

  @Override
  public List<ToolOption> options() {
    return Stream.concat(
            Stream.of(
                ToolOption.Amount.signed("Turn", turn),
                new ToolOption.Switch("Lean with the surface", leaning)),
            transformOptions.snapOptions(TransformMode.MOVE).stream())
        .toList();
  }

  @Override
  public boolean type(char key) {
    double by =
        switch (key) {
          case 'r' -> 90;
          case '+', '=' -> transformOptions.angle();
          case '-' -> -transformOptions.angle();
          default -> 0;
        };
    turn.set((turn.get() + by) % 360);
    return by != 0 || libraryChoice.type(key);
  }

  @Override
  public Optional<Edit> preview(@Nullable Pointer hover) {
    return hover == null ? Optional.empty() : placing(session.index(), hover);
  }

  @Override
  public Gesture press(Pointer start) {
    return new EditGesture(session) {
      @Override
      public void move(Pointer pointer) {
        placing(index(), pointer).ifPresent(this::show);
      }
    };
  }

  private Optional<Edit> placing(SceneIndex index, Pointer pointer) {
    return stamp()
        .map(stamp -> stamp.at(surfacePicker.snapped(index, pointer), turn.get(), leaning.get()));
  }

  private Optional<Stamp> stamp() {
    return libraryChoice
        .object()
        .or(() -> libraryChoice.model().map(model -> ModelStamp.of(session.world(), model.root())));
  }
}
