package dev.diorama.editor.feature.scatter;

import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.OverlayShape;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.Tool;
import dev.diorama.editor.tool.ToolOption;
import dev.diorama.editor.tool.ViewState;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Paints the chosen models. A stroke adds to the selected scatter if that was painted with the same
 * models, unless the brush's settings have been changed since the last stroke.
 */
public final class ScatterBrush implements Tool {
  private final EditSession session;
  private final ScatterOptions scatterOptions;
  private final Brush brush;
  private @Nullable List<Object> lastSettings;

  public ScatterBrush(EditSession session, ScatterOptions scatterOptions, Brush brush) {
    this.session = session;
    this.scatterOptions = scatterOptions;
    this.brush = brush;
  }

  @Override
  public String hint() {
    return scatterOptions.hint(
        "Drag: scatter the chosen models    Ctrl+drag: erase    [ and ]: radius");
  }

  @Override
  public List<ToolOption> options() {
    return Stream.concat(Stream.of(brush.option()), scatterOptions.areaOptions().stream()).toList();
  }

  @Override
  public boolean type(char key) {
    return brush.type(key);
  }

  @Override
  public List<OverlayShape> overlay(ViewState viewState) {
    boolean erasing = viewState.hover() != null && viewState.hover().control();
    return brush.overlay(
        viewState, erasing ? OverlayShape.Colour.ERASING : OverlayShape.Colour.ADDING);
  }

  @Override
  public Gesture press(Pointer pointer) {
    return pointer.control()
        ? brush.erase(false)
        : scatterOptions.chosen().isEmpty() ? Gesture.NONE : paint();
  }

  private Gesture paint() {
    boolean changed = lastSettings != null && !lastSettings.equals(scatterOptions.brushSettings());
    lastSettings = scatterOptions.brushSettings();
    int root = session.selection().active();
    Scattering selected =
        changed || root < 0 ? null : Scattering.COMPONENT.get(session.document(), root);
    boolean adding =
        selected != null
            && selected.layout() instanceof ScatterLayout.Area area
            && !area.dabs().isEmpty()
            && models(selected).equals(Set.copyOf(scatterOptions.chosen()))
            && session.world().isShown(root)
            && !session.world().isLocked(root);
    return new ScatterStroke(brush, scatterOptions, adding ? root : -1);
  }

  private static Set<Integer> models(Scattering scatter) {
    return scatter.models().stream().map(Scattering.Choice::model).collect(Collectors.toSet());
  }
}
