package dev.diorama.editor.ui.common;

import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.value.ReferenceType;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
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
  /**
   * The type of a light, a marker or a volume, whose id is its place in {@code SceneObject.ALL}.
   */
  public static final ReferenceType OBJECT = new ReferenceType(Kind.LIGHT, false);

  /** What is dragged: a model, an object, a texture or a material. */
  public record Payload(ReferenceType type, int id) {
    /** The field of a look that it sets when it is dropped on a material slot; none for a model. */
    public Optional<Function<LookFields, Field<Integer>>> lookField() {
      return type.isModel() || type.equals(OBJECT)
          ? Optional.empty()
          : Optional.of(
              type.equals(ReferenceType.TEXTURE) ? LookFields::texture : LookFields::material);
    }
  }

  /** Follows a payload that is over a target. Points are in the target's own coordinates. */
  public interface DropListener {
    default void move(Point2D point) {}

    void drop(Point2D point);

    default void leave() {}
  }

  /** A node that takes some kinds of payload. */
  @FunctionalInterface
  public interface DropTarget {
    Optional<DropListener> enter(Payload payload);
  }

  private final ImageView image = new ImageView();
  private @Nullable Payload payload;
  private @Nullable Node over;
  private Optional<DropListener> listener = Optional.empty();

  public LibraryDrag() {
    image.setManaged(false);
    image.setMouseTransparent(true);
    image.setOpacity(0.85);
    image.setFitWidth(40);
    image.setFitHeight(40);
    image.setPreserveRatio(true);
    image.setVisible(false);
  }

  /** Follows the pointer over the window's root, and shows the payload there. */
  public void install(Pane root) {
    root.getChildren().add(image);
    root.addEventFilter(MouseEvent.MOUSE_DRAGGED, this::move);
    root.addEventFilter(MouseEvent.MOUSE_RELEASED, this::release);
    root.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (payload != null) {
            event.consume();
            if (event.getCode() == KeyCode.ESCAPE) {
              end();
            }
          }
        });
  }

  /** Lets a node take items of one type, by their ids. */
  public static void accept(Node node, ReferenceType type, IntConsumer onDrop) {
    accept(
        node,
        payload ->
            payload.type().equals(type)
                ? Optional.of(_ -> onDrop.accept(payload.id()))
                : Optional.empty());
  }

  /**
   * Lets a node take textures and materials, each as the field of a look that it sets, and its id.
   */
  public static void acceptLook(
      Node node, ObjIntConsumer<Function<LookFields, Field<Integer>>> onDrop) {
    accept(
        node, payload -> payload.lookField().map(field -> _ -> onDrop.accept(field, payload.id())));
  }

  public static void accept(Node node, DropTarget target) {
    node.getProperties().put(DropTarget.class, target);
  }

  /** Call it when a drag is detected. */
  public void begin(ReferenceType type, int id, @Nullable Image picture) {
    payload = new Payload(type, id);
    image.setImage(picture);
  }

  private void move(MouseEvent event) {
    if (payload == null) {
      return;
    }
    image.setVisible(true);
    image.relocate(event.getSceneX() + 14, event.getSceneY() + 14);
    Node node = event.getPickResult().getIntersectedNode();
    while (node != null
        && !(node.hasProperties() && node.getProperties().containsKey(DropTarget.class))) {
      node = node.getParent();
    }
    if (!Objects.equals(node, over)) {
      leave();
      over = node;
      if (node != null && node.getProperties().get(DropTarget.class) instanceof DropTarget target) {
        listener = target.enter(payload);
        Controls.setPseudoClass(node, "drop-target", listener.isPresent());
      }
    }
    listener.ifPresent(present -> present.move(local(event)));
  }

  private void release(MouseEvent event) {
    if (payload != null && event.getButton() == MouseButton.PRIMARY) {
      try {
        move(event);
        Optional<DropListener> last = listener;
        listener = Optional.empty();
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
    listener.ifPresent(DropListener::leave);
    listener = Optional.empty();
    if (over != null) {
      Controls.setPseudoClass(over, "drop-target", false);
    }
    over = null;
  }

  private void end() {
    leave();
    payload = null;
    image.setVisible(false);
  }
}
