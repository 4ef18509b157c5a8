package dev.diorama.editor.ui.common;

import dev.diorama.editor.document.SlotLook;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;

/**
 * Drags library items to other panels. It goes by plain pointer events, not by the system's drag
 * and drop, so that a target can show the very result while the pointer moves.
 */
public final class LibraryDrag {
  /** What is carried, by its id. */
  public sealed interface Cargo {
    /** What it does to a material slot that it is dropped on, if anything. */
    default Optional<UnaryOperator<SlotLook>> look() {
      return switch (this) {
        case Model _ -> Optional.empty();
        case Texture(int image) -> Optional.of(look -> look.withImage(image));
        case Material(int id) -> Optional.of(_ -> SlotLook.PLAIN.withMaterial(id));
      };
    }

    /** A library model. */
    record Model(int id) implements Cargo {}

    /** A library texture. */
    record Texture(int image) implements Cargo {}

    /** One of the document's materials. */
    record Material(int id) implements Cargo {}
  }

  /** Cargo that is over a target. Points are in the target's own coordinates. */
  public interface Visit {
    default void move(Point2D point) {}

    void drop(Point2D point);

    default void leave() {}
  }

  /** A node that takes some kinds of cargo. */
  @FunctionalInterface
  public interface Target {
    Optional<Visit> enter(Cargo cargo);
  }

  private final ImageView ghost = new ImageView();
  private @Nullable Cargo cargo;
  private @Nullable Node over;
  private Optional<Visit> visit = Optional.empty();

  public LibraryDrag() {
    ghost.setManaged(false);
    ghost.setMouseTransparent(true);
    ghost.setOpacity(0.85);
    ghost.setFitWidth(40);
    ghost.setFitHeight(40);
    ghost.setPreserveRatio(true);
    ghost.setVisible(false);
  }

  /** Follows the pointer over the window's root, and shows the cargo there. */
  public void install(Pane root) {
    root.getChildren().add(ghost);
    root.addEventFilter(MouseEvent.MOUSE_DRAGGED, this::move);
    root.addEventFilter(MouseEvent.MOUSE_RELEASED, this::release);
    root.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (cargo != null) {
            event.consume();
            if (event.getCode() == KeyCode.ESCAPE) {
              end();
            }
          }
        });
  }

  /** Lets a node take textures, by their ids. */
  public static void acceptTexture(Node node, IntConsumer onDrop) {
    accept(
        node,
        cargo ->
            cargo instanceof Cargo.Texture(int image)
                ? Optional.of(_ -> onDrop.accept(image))
                : Optional.empty());
  }

  /** Lets a node take textures and materials, each as what it does to a slot's look. */
  public static void acceptLook(Node node, Consumer<UnaryOperator<SlotLook>> onDrop) {
    accept(node, cargo -> cargo.look().map(change -> _ -> onDrop.accept(change)));
  }

  public static void accept(Node node, Target target) {
    node.getProperties().put(Target.class, target);
  }

  /** Call it when a drag is detected. */
  public void begin(Cargo carried, @Nullable Image picture) {
    cargo = carried;
    ghost.setImage(picture);
  }

  private void move(MouseEvent event) {
    if (cargo == null) {
      return;
    }
    ghost.setVisible(true);
    ghost.relocate(event.getSceneX() + 14, event.getSceneY() + 14);
    Node node = event.getPickResult().getIntersectedNode();
    while (node != null
        && !(node.hasProperties() && node.getProperties().containsKey(Target.class))) {
      node = node.getParent();
    }
    if (!Objects.equals(node, over)) {
      leave();
      over = node;
      if (node != null && node.getProperties().get(Target.class) instanceof Target target) {
        visit = target.enter(cargo);
        Controls.setState(node, "drop-target", visit.isPresent());
      }
    }
    visit.ifPresent(present -> present.move(local(event)));
  }

  private void release(MouseEvent event) {
    if (cargo != null && event.getButton() == MouseButton.PRIMARY) {
      try {
        move(event);
        Optional<Visit> last = visit;
        visit = Optional.empty();
        last.ifPresent(present -> present.drop(local(event)));
      } finally {
        end();
      }
    }
  }

  private Point2D local(MouseEvent event) {
    return Objects.requireNonNull(over).sceneToLocal(event.getSceneX(), event.getSceneY());
  }

  private void leave() {
    visit.ifPresent(Visit::leave);
    visit = Optional.empty();
    if (over != null) {
      Controls.setState(over, "drop-target", false);
    }
    over = null;
  }

  private void end() {
    leave();
    cargo = null;
    ghost.setVisible(false);
  }
}
