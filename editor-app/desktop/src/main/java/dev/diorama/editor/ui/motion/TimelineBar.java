package dev.diorama.editor.ui.motion;

import dev.diorama.editor.feature.animation.AnimatedModel;
import dev.diorama.editor.feature.animation.AnimationEvaluator;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** One line under the viewport, there only while something moves: play, scrub, and the clips. */
public final class TimelineBar {
  /** Particles never end, so with no clip the slider spans this many seconds. */
  private static final double PARTICLE_SPAN = 10;

  private final Playback playback;
  private final Slider slider = Controls.growing(new Slider());
  private final Label clock = Controls.label("", "muted", "clock");
  private final ComboBox<String> model = new ComboBox<>();
  private final ComboBox<String> clip = new ComboBox<>();
  private final HBox bar = Controls.row("timeline");
  private List<AnimatedModel> animatedModels = List.of();

  /** The controls are being set to match the editor, and not by the user. */
  private boolean isUpdating;

  public TimelineBar(WindowContext context, Playback playback) {
    this.playback = playback;
    slider.setId("time");
    slider.setAccessibleText("Time");
    slider.setBlockIncrement(1.0 / 30);
    clip.setId("clip");
    clip.setAccessibleText("Clip");
    model.setAccessibleText("Animated model");
    playback.actions().forEach(action -> bar.getChildren().add(action.iconButton()));
    bar.getChildren().addAll(slider, clock, model, clip);

    // The end of a loop is its start, and a user who drags to the end wants to see the last pose.
    slider
        .valueProperty()
        .subscribe((_, to) ->
            byUser(() -> playback.pauseAt(Math.min(to.doubleValue(), 0.9999 * slider.getMax()))));
    model
        .getSelectionModel()
        .selectedIndexProperty()
        .subscribe((_, _) -> byUser(() -> update(this::showClips)));
    clip.getSelectionModel()
        .selectedIndexProperty()
        .subscribe((_, index) ->
            byUser(() -> context.editor().apply(animatedModel().choose(index.intValue() - 1))));
    clip.setOnHidden(_ -> context.focusViewport().run());
    playback.motion().subscribe(motion -> update(() -> show(motion)));
    playback.time().subscribe(_ -> update(this::showTime));
  }

  /** A panel with the timeline at its foot. */
  public Region under(Region view) {
    return new VBox(Controls.growing(view), bar);
  }

  private void byUser(Runnable response) {
    if (!isUpdating) {
      response.run();
    }
  }

  private void update(Runnable change) {
    boolean was = isUpdating;
    isUpdating = true;
    change.run();
    isUpdating = was;
  }

  private void show(AnimationEvaluator motion) {
    Controls.setShown(bar, !motion.isStill());
    slider.setMax(motion.duration() > 0 ? motion.duration() : PARTICLE_SPAN);
    showTime();
    List<Integer> shown = animatedModels.isEmpty() ? List.of() : identity(animatedModel());
    animatedModels = motion.animatedModels();
    Controls.setShown(model, animatedModels.size() > 1);
    Controls.setShown(clip, !animatedModels.isEmpty());
    if (!animatedModels.isEmpty()) {
      int index = animatedModels.stream().map(TimelineBar::identity).toList().indexOf(shown);
      fill(model, animatedModels.stream().map(AnimatedModel::name), Math.max(index, 0));
      showClips();
    }
  }

  private static List<Integer> identity(AnimatedModel animated) {
    return List.of(animated.model(), animated.file());
  }

  private AnimatedModel animatedModel() {
    return animatedModels.get(model.getSelectionModel().getSelectedIndex());
  }

  private void showClips() {
    AnimatedModel animatedModel = animatedModel();
    fill(
        clip,
        Stream.concat(Stream.of("No clip"), animatedModel.titles().stream()),
        animatedModel.chosen() + 1);
  }

  private static void fill(ComboBox<String> box, Stream<String> names, int chosen) {
    List<String> items = names.map(Formatting::oneLine).toList();
    if (!items.equals(box.getItems())) {
      box.getItems().setAll(items);
    }
    box.getSelectionModel().select(chosen);
  }

  private void showTime() {
    double seconds = playback.seconds() % slider.getMax();
    slider.setValue(seconds);
    clock.setText(
        playback.time().getValue() == null
            ? "at rest"
            : String.format(Locale.ROOT, "%.2f / %.2f s", seconds, slider.getMax()));
  }
}
