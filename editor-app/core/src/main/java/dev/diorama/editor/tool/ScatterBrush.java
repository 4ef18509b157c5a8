package dev.diorama.editor.tool;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.document.ScatterLayout;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Paints the chosen models. A stroke adds to the selected scatter if that was painted with the same
 * models, unless the brush's settings have been changed since the last stroke.
 */
final class ScatterBrush implements Tool {
  private final EditSession bench;
  private final ScatterOptions sowing;
  private final Brush brush;
  private @Nullable Scatter lastSettings;

  ScatterBrush(EditSession bench, ScatterOptions sowing, Brush brush) {
    this.bench = bench;
    this.sowing = sowing;
    this.brush = brush;
  }

  @Override
  public String hint() {
    return sowing.hint("Drag: scatter the chosen models    Ctrl+drag: erase    [ and ]: radius");
  }

  @Override
  public List<ToolOption> options() {
    return Stream.concat(Stream.of(brush.option()), sowing.areaOptions().stream()).toList();
  }

  @Override
  public boolean type(char key) {
    return brush.type(key);
  }

  @Override
  public List<OverlayShape> marks(ViewState sight) {
    boolean erasing = sight.hover() != null && sight.hover().control();
    return brush.marks(sight, erasing ? OverlayShape.Ink.ERASING : OverlayShape.Ink.ADDING);
  }

  @Override
  public Gesture press(Pointer pointer) {
    return pointer.control()
        ? brush.erase(false)
        : sowing.recipe(sowing.area(Ids.EMPTY), true).map(this::paint).orElse(Gesture.NONE);
  }

  private Gesture paint(Scatter fresh) {
    boolean changed = lastSettings != null && !lastSettings.withSeed(fresh.seed()).equals(fresh);
    lastSettings = fresh;
    int root = bench.selection().active();
    Scatter selected = changed || root < 0 ? null : bench.document().scatters().recipes().get(root);
    return selected != null
            && selected.layout() instanceof ScatterLayout.Area area
            && !area.dabs().isEmpty()
            && models(selected).equals(models(fresh))
            && bench.world().isShown(root)
            && !bench.world().isLocked(root)
        ? new ScatterStroke(brush, selected, root)
        : new ScatterStroke(brush, fresh, -1);
  }

  private static Set<Integer> models(Scatter scatter) {
    return scatter.models().stream().map(Scatter.Choice::model).collect(Collectors.toSet());
  }
}
