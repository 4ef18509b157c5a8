package dev.diorama.editor.ui.motion;

import dev.diorama.editor.feature.animation.AnimationEvaluator;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.List;
import javafx.animation.AnimationTimer;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The moment that the viewport shows. Its timer runs only while it plays. */
public final class Playback {
  private record Moment(World rest, double seconds, World posed) {}

  private final Editor editor;
  private final ObjectProperty<AnimationEvaluator> motion =
      new SimpleObjectProperty<>(AnimationEvaluator.NONE);
  private final BooleanProperty playing = new SimpleBooleanProperty();

  /** Null while stopped, when nodes stand where the document has them. */
  private final ObjectProperty<@Nullable Double> time = new SimpleObjectProperty<>();

  private @Nullable Moment last;
  private long lastTick;

  public Playback(WindowContext context) {
    editor = context.editor();
    AnimationTimer timer =
        new AnimationTimer() {
          @Override
          public void handle(long pulse) {
            long now = System.nanoTime();
            time.set(seconds() + (now - lastTick) / 1e9);
            lastTick = now;
          }
        };
    playing.subscribe(on -> {
      lastTick = System.nanoTime();
      if (on) {
        timer.start();
      } else {
        timer.stop();
      }
    });
    motion.subscribe((before, now) -> {
      if (now.isStill()) {
        stop();
      }
      if (!now.warnings().equals(before.warnings())) {
        now.warnings().forEach(context.notices()::warn);
      }
    });
    editor
        .documentProperty()
        .subscribe(_ -> motion.set(motion.get().update(editor.session().world())));
    editor.onOpen(_ -> stop());
  }

  /** The editor's world at this moment; the very same one until either changes. */
  public World world() {
    World rest = editor.session().world();
    if (time.get() == null) {
      last = null;
      return rest;
    }
    if (last == null || !last.rest().equals(rest) || last.seconds() != seconds()) {
      last = new Moment(rest, seconds(), motion.get().update(rest).at(rest, seconds()));
    }
    return last.posed();
  }

  public ObservableValue<@Nullable Double> time() {
    return time;
  }

  /** Whether nothing in the scene can move. */
  public BooleanBinding isStill() {
    return Bindings.createBooleanBinding(() -> motion.get().isStill(), motion);
  }

  /** Play or pause, and stop. */
  public List<Action> actions() {
    return List.of(
        Action.toggle("Play", playing)
            .withIcon(Feather.PLAY)
            .withKeys("Space")
            .enabledWhen(isStill().not()),
        Action.of("Stop", this::stop)
            .withIcon(Feather.SQUARE)
            .withKeys("Shift+Space")
            .enabledWhen(Bindings.isNotNull(time)));
  }

  public void stop() {
    playing.set(false);
    time.set(null);
  }

  ObservableValue<AnimationEvaluator> motion() {
    return motion;
  }

  double seconds() {
    Double now = time.get();
    return now == null ? 0 : now;
  }

  void pauseAt(double seconds) {
    playing.set(false);
    time.set(seconds);
  }
}
