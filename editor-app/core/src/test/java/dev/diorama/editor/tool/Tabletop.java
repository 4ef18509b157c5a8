package dev.diorama.editor.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.Toolbox;
import dev.diorama.editor.feature.Toolbox.ToolId;
import dev.diorama.editor.feature.library.ImageFile;
import dev.diorama.editor.feature.library.LibraryUpdate;
import dev.diorama.editor.feature.library.Place;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The basic shapes in an empty scene, seen through a picture of 800 by 600, and the tools. */
final class Tabletop {
  static final int CUBE = 1;
  static final int SPHERE = 2;
  static final int GROUND = 4;

  final EditSession session = new EditSession(_ -> {});
  final CameraController camera = new CameraController(session, () -> {});
  final OptionValue<List<Integer>> models = OptionValue.of(List.of(CUBE));
  final OptionValue<List<Integer>> images = OptionValue.of(List.of());
  final Toolbox toolbox = new Toolbox(session, camera, models, images);
  final ToolController controller = toolbox.controller();

  Tabletop() {
    session.open(Scenes.withShapes().document(), SceneIndex.EMPTY);
  }

  int cube(double x, double y, double z) {
    return place(CUBE, x, y, z);
  }

  int place(int model, double x, double y, double z) {
    session.history().apply(new Place(model, new Vector3d(x, y, z)));
    return session.selection().active();
  }

  /** Adds a texture to the library, and returns its id. */
  int texture(String name) {
    Blob png =
        Images.encodePng(
            new Pixels(
                1, 1, Arrays.copyOf(name.getBytes(java.nio.charset.StandardCharsets.UTF_8), 4)));
    session.history().apply(new LibraryUpdate(List.of(), List.of(new ImageFile(name, png, null))));
    return Scenes.image(session.document(), name);
  }

  void lookFromAbove(double half) {
    camera.viewFrom(Axis.Y.direction());
    camera.frame(new Bounds(-half, 0, -half, half, 0, half), 1);
  }

  Projection view() {
    return new Projection(camera.camera(), 800, 600);
  }

  Pointer at(double x, double y, double z) {
    return at(view().project(new Vector3d(x, y, z)), false);
  }

  Pointer at(Vector2dc pixel, boolean shift) {
    return new Pointer(view(), pixel.x(), pixel.y(), shift, false);
  }

  static Pointer shift(Pointer pointer) {
    return new Pointer(pointer.view(), pointer.x(), pointer.y(), true, pointer.control());
  }

  static Pointer control(Pointer pointer) {
    return new Pointer(pointer.view(), pointer.x(), pointer.y(), pointer.shift(), true);
  }

  /** The length that so many pixels cover at the origin. */
  double pixels(double count) {
    return count * view().pixelSize(view().depth(new Vector3d()));
  }

  void click(Pointer pointer) {
    drag(pointer);
  }

  void drag(Pointer... way) {
    hold(way);
    controller.release(way[way.length - 1]);
  }

  /** A drag that is not let go. */
  void hold(Pointer... way) {
    controller.press(way[0]);
    Stream.of(way).skip(1).forEach(controller::move);
  }

  void type(String keys) {
    keys.chars().forEach(key -> controller.type((char) key));
  }

  /** Sets one of the options of the active tool. */
  void set(String name, Object value) {
    switch (option(name)) {
      case ToolOption.Switch toggle -> toggle.value().set((Boolean) value);
      case ToolOption.Amount amount -> amount.set(((Number) value).doubleValue());
      case ToolOption.Choice<?> choice -> choose(choice, value);
      case ToolOption.PushButton button -> throw new AssertionError(button);
    }
  }

  private static <E extends Enum<E>> void choose(ToolOption.Choice<E> choice, Object value) {
    choice.value().set(choice.all().get(choice.all().indexOf(value)));
  }

  ToolOption option(String name) {
    return controller.tool().options().stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  List<OverlayShape> overlay() {
    return controller.overlay(session.world(), session.selection(), view());
  }

  Vector3d origin(int node) {
    return session.world().origin(node, new Vector3d());
  }

  Vector3d axis(int node, Axis axis) {
    return axis.in(session.world().matrix(node, new Matrix4x3d()));
  }

  /** Where the shown copies of a model are. */
  List<Vector3d> copies(int model) {
    return copies(session.world(), model);
  }

  static List<Vector3d> copies(World world, int model) {
    Document document = world.document();
    int root = document.library().require(model).root();
    return IntStream.range(0, document.nodes().size())
        .filter(node -> world.isShown(node) && document.template(node) == root)
        .mapToObj(node -> world.origin(node, new Vector3d()))
        .toList();
  }

  void assertAt(int node, double x, double y, double z) {
    assertNear(origin(node), x, y, z);
  }

  static void assertNear(Vector3dc point, double x, double y, double z) {
    assertThat(point.distance(x, y, z)).as("from %s", point).isLessThan(2e-3);
  }

  /**
   * Does a drag twice: Escape must take the first back, and one undo the second. Then redoes it.
   */
  void assertOneStep(ToolId tool, Pointer... way) {
    toolbox.activate(tool);
    Document before = session.document();
    hold(way);
    assertThat(session.document()).as("the preview").isNotSameAs(before);
    controller.escape();
    assertThat(session.document()).isSameAs(before);
    drag(way);
    session.history().undo();
    assertThat(session.document()).isSameAs(before);
    session.history().redo();
    assertThat(session.document()).isNotSameAs(before);
  }
}
