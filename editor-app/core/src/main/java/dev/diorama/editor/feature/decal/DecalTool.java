package dev.diorama.editor.feature.decal;

import dev.diorama.assets.Decimals;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.tool.EditGesture;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.LibraryChoice;
import dev.diorama.editor.tool.OptionValue;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.SurfacePicker;
import dev.diorama.editor.tool.Tool;
import dev.diorama.editor.tool.ToolOption;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Puts a decal, a caption or a sign on the surface under each click. */
public final class DecalTool implements Tool {
  /** What a click adds. */
  public enum DecalKind {
    DECAL,
    CAPTION,
    SIGN
  }

  /**
   * On a surface that is more level than this, the top of a decal or a caption points away from the
   * camera.
   */
  private static final double LEVEL_COSINE = 0.7;

  private final EditSession session;
  private final LibraryChoice libraryChoice;
  private final SurfacePicker surfacePicker;
  private final ToolOption.Choice<DecalKind> kind;
  private final OptionValue<Double> width = OptionValue.of(1.0);
  private final OptionValue<Double> letterHeight = OptionValue.of(0.3);
  private final OptionValue<Double> turn = OptionValue.of(0.0);

  public DecalTool(EditSession session, LibraryChoice libraryChoice, SurfacePicker surfacePicker) {
    this.session = session;
    this.libraryChoice = libraryChoice;
    this.surfacePicker = surfacePicker;
    kind = new ToolOption.Choice<>("Add", session.documentOption(DecalKind.DECAL));
  }

  @Override
  public String hint() {
    return (kind.value().get() != DecalKind.DECAL
            ? "Click: add text, and then type it in the inspector"
            : libraryChoice.image().isEmpty()
                ? "Choose a texture in the library"
                : "Click: project the chosen texture")
        + "    R: decal, caption or sign";
  }

  @Override
  public List<ToolOption> options() {
    return List.of(
        kind,
        new ToolOption.Amount("Decal width", width, 0.001, 10_000),
        new ToolOption.Amount("Letter height", letterHeight, 0.001, 100),
        ToolOption.Amount.signed("Turn", turn));
  }

  @Override
  public boolean type(char key) {
    if (key == 'r') {
      kind.next();
    }
    return key == 'r';
  }

  @Override
  public Optional<Edit> preview(@Nullable Pointer hover) {
    return hover == null ? Optional.empty() : adding(session.index(), hover);
  }

  @Override
  public Gesture press(Pointer start) {
    return new EditGesture(session) {
      @Override
      public void move(Pointer pointer) {
        adding(index(), pointer).ifPresent(this::show);
      }
    };
  }

  private Optional<Edit> adding(SceneIndex index, Pointer pointer) {
    SurfacePicker.SurfacePoint on = surfacePicker.under(index, pointer);
    Vector3d at = Decimals.round(new Vector3d(on.point()));
    Vector3d right = new Vector3d(1, 0, 0).rotate(pointer.view().camera().orientation());
    Vector3d own = SurfaceAlignment.rotation(on.normal()).transformInverse(right, new Vector3d());
    double angle =
        turn.get()
            + (Math.abs(on.normal().y()) > LEVEL_COSINE
                ? Math.rint(Math.toDegrees(Math.atan2(own.y, own.x)))
                : 0);
    return switch (kind.value().get()) {
      case DECAL ->
          libraryChoice
              .image()
              .map(image -> new AddDecal("", image, at, on.normal(), angle, width.get()));
      case CAPTION ->
          Optional.of(new AddText("", "Text", at, on.normal(), angle, letterHeight.get(), false));
      case SIGN ->
          Optional.of(
              new AddText(
                  "",
                  "Sign",
                  at,
                  right.cross(0, 1, 0).rotateY(Math.toRadians(turn.get())),
                  0,
                  letterHeight.get(),
                  true));
    };
  }
}
