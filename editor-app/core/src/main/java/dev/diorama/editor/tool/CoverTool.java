package dev.diorama.editor.tool;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.SelectSimilar;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.AddScatter;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.spatial.World;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Scatters over the selected surfaces, with a margin from the objects that are to stay clear. */
final class CoverTool implements Tool {
  private final EditSession bench;
  private final ScatterOptions sowing;
  private final Runnable onDone;
  private final OptionValue<Double> margin;
  private final OptionValue<Boolean> everyCopy = OptionValue.of(true);
  private final BitSet avoided = new BitSet();

  CoverTool(EditSession bench, ScatterOptions sowing, Runnable onDone) {
    this.bench = bench;
    this.sowing = sowing;
    this.onDone = onDone;
    margin = sowing.fitted(across -> across / 2);
  }

  @Override
  public String hint() {
    return sowing.hint(
        String.format(
            Locale.ROOT,
            "Click: the surface    Shift+click: another    Ctrl+click: keep clear of it (%,d now)    Enter: scatter    Escape: cancel",
            avoided.cardinality()));
  }

  @Override
  public List<ToolOption> options() {
    return Stream.concat(
            sowing.areaOptions().stream(),
            Stream.of(
                new ToolOption.Amount("Margin", margin, 0, 1e6),
                new ToolOption.Switch("All copies", everyCopy),
                new ToolOption.Command("Scatter", this::apply)))
        .toList();
  }

  @Override
  public Gesture press(Pointer pointer) {
    SurfacePicker.pick(bench.index(), pointer.ray())
        .ifPresent(hit -> {
          int whole = bench.document().whole(hit.node());
          Selection one = Selection.of(whole);
          BitSet clicked =
              (everyCopy.get() ? SelectSimilar.sameModel(bench.document(), one) : one).toBitSet();
          BitSet chosen =
              pointer.control()
                  ? avoided
                  : pointer.shift() ? bench.selection().toBitSet() : new BitSet();
          if (chosen.get(whole)) {
            chosen.andNot(clicked);
          } else {
            chosen.or(clicked);
          }
          if (!pointer.control()) {
            bench.history().select(Selection.of(chosen));
          }
        });
    return Gesture.NONE;
  }

  @Override
  public Optional<Edit> ghost(@Nullable Pointer hover) {
    Selection surfaces = bench.selection();
    if (surfaces.isEmpty()) {
      return Optional.empty();
    }
    World world = bench.world();
    Ids clear = Ids.of(avoided.stream().filter(world::isPresent));
    return sowing
        .recipe(sowing.area(Ids.of(surfaces.stream())), true)
        .map(recipe ->
            new AddScatter(
                world,
                "scatter",
                world.origins(surfaces.stream()).centre(),
                recipe.avoiding(clear, margin.get())));
  }

  @Override
  public boolean type(char key) {
    if (key == ToolController.ENTER) {
      apply();
    }
    return key == ToolController.ENTER;
  }

  private void apply() {
    ghost(null)
        .ifPresent(edit -> {
          bench.history().apply(edit);
          onDone.run();
        });
  }

  /** Escape leaves the tool at once, since its preview is there for as long as it is. */
  @Override
  public boolean reset() {
    avoided.clear();
    return false;
  }
}
