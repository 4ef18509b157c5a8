package dev.diorama.editor.ui.actions;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.light.Light;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.lighting.AddLight;
import dev.diorama.editor.spatial.PickResult;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.Ray;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.NodeIcons;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.kordamp.ikonli.feather.Feather;

/** Adds lights where the user is looking, and leads to the environment's settings. */
public final class LightActions {
  /** A new light's height over its target, as a share of the picture's. */
  private static final double HEIGHT = 0.15;

  private final Editor editor;
  private final Supplier<Projection> view;

  public LightActions(Editor editor, Supplier<Projection> view) {
    this.editor = editor;
    this.view = view;
  }

  public List<Action> adding() {
    return Stream.of(Light.Type.values())
        .map(type ->
            Action.of(
                    "Add %s light".formatted(type.name().toLowerCase(Locale.ROOT)), () -> add(type))
                .withIcon(NodeIcons.ofLight(type)))
        .toList();
  }

  /** The inspector shows it while nothing is selected. */
  public Action environment() {
    return Action.of("Sun, sky and exposure", () -> editor.select(Selection.EMPTY))
        .withIcon(Feather.SUNRISE);
  }

  private void add(Light.Type type) {
    Projection seen = view.get();
    Ray ray = seen.ray(seen.width() / 2, seen.height() / 2);
    Vector3dc target =
        editor
            .session()
            .index()
            .pick(ray)
            .map(PickResult::point)
            .orElseGet(() -> ray.at(Math.max(ray.origin().length(), 1)));
    double height = HEIGHT * seen.height() * seen.pixelSize(seen.depth(target));
    double distance = new BigDecimal(height).round(new MathContext(1)).doubleValue();
    editor.apply(
        new AddLight(
            type, "", Decimals.round(target.add(0, distance, 0, new Vector3d())), distance));
  }
}
