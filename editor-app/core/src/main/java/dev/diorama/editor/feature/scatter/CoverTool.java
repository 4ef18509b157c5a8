package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.SelectSimilar;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.terrain.Earthwork;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.OptionValue;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.SurfacePicker;
import dev.diorama.editor.tool.Tool;
import dev.diorama.editor.tool.ToolController;
import dev.diorama.editor.tool.ToolOption;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Scatters over the selected surfaces, with a margin from the objects that are to stay clear. */
public final class CoverTool implements Tool {
  private final EditSession session;
  private final ScatterOptions scatterOptions;
  private final Runnable onDone;
  private final OptionValue<Double> margin;
  private final OptionValue<Boolean> everyCopy = OptionValue.of(true);
  private final BitSet avoided = new BitSet();

  /** The surfaces that were chosen with this tool, and not selected before it. */
  private final BitSet picked = new BitSet();

  public CoverTool(EditSession session, ScatterOptions scatterOptions, Runnable onDone) {
    this.session = session;
    this.scatterOptions = scatterOptions;
    this.onDone = onDone;
    margin = scatterOptions.sizedOption(across -> across / 2);
  }

  @Override
  public String hint() {
    return scatterOptions.hint(
        String.format(
            Locale.ROOT,
            "Click: the surface    Shift+click: another    Ctrl+click: keep clear of it (%,d now)    Enter: scatter    Escape: cancel",
            avoided.cardinality()));
  }

  @Override
  public List<ToolOption> options() {
    return Stream.concat(
            scatterOptions.areaOptions().stream(),
            Stream.of(
                new ToolOption.Amount("Margin", margin, 0, 1e6),
                new ToolOption.Switch("All copies", everyCopy),
                new ToolOption.PushButton("Scatter", this::apply)))
        .toList();
  }

  @Override
  public Gesture press(Pointer pointer) {
    SurfacePicker.pick(session.index(), pointer.ray())
        .ifPresent(hit -> {
          int whole = SurfacePicker.input(session.document(), hit.node());
          Selection one = Selection.of(whole);
          BitSet clicked =
              (everyCopy.get() ? SelectSimilar.sameModel(session.document(), one).with(whole) : one)
                  .toBitSet();
          clicked.stream()
              .filter(node -> node != whole && Recipes.maker(session.document(), node) >= 0)
              .forEach(clicked::clear);
          BitSet chosen =
              pointer.control()
                  ? avoided
                  : pointer.shift() ? session.selection().toBitSet() : new BitSet();
          if (chosen.get(whole)) {
            chosen.andNot(clicked);
          } else {
            chosen.or(clicked);
          }
          if (!pointer.control()) {
            picked.or(clicked);
            session.history().select(Selection.of(chosen));
          }
        });
    return Gesture.NONE;
  }

  @Override
  public Optional<Edit> preview(@Nullable Pointer hover) {
    Ids surfaces = Ids.of(session.selection().stream().map(this::surfaceFor).distinct());
    if (surfaces.isEmpty()) {
      return Optional.empty();
    }
    World world = session.world();
    Ids clear = Ids.of(avoided.stream().filter(world::isPresent));
    return scatterOptions.command(
        scatterOptions.area(List.of()),
        world.origins(surfaces.stream()).centre(),
        surfaces,
        clear,
        margin.get(),
        true);
  }

  /**
   * A road or a lake stands for its terrain, since it is still selected after it was drawn. One
   * that is clicked with this tool stands for itself.
   */
  private int surfaceFor(int selected) {
    Document document = session.document();
    int node = Recipes.whole(document, selected);
    Curve curve = Curve.COMPONENT.get(document, node);
    return curve != null
            && curve.over() >= 0
            && session.world().isPresent(curve.over())
            && !picked.get(node)
            && Recipes.of(document, node) instanceof Earthwork
        ? curve.over()
        : node;
  }

  @Override
  public boolean type(char key) {
    if (key == ToolController.ENTER) {
      apply();
    }
    return key == ToolController.ENTER;
  }

  private void apply() {
    preview(null)
        .ifPresent(edit -> {
          session.history().apply(edit);
          onDone.run();
        });
  }

  /** Escape leaves the tool at once, since its preview is there for as long as it is. */
  @Override
  public boolean reset() {
    avoided.clear();
    picked.clear();
    return false;
  }
}
