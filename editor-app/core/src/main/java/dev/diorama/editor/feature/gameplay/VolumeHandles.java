package dev.diorama.editor.feature.gameplay;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Role;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Sequence;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.transform.TransformFeature;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.EditGesture;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.OverlayShape;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.Tool;
import dev.diorama.editor.tool.ToolOption;
import dev.diorama.editor.tool.TransformOptions;
import dev.diorama.editor.tool.ViewState;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Adds a handle on each face of the active volume to another tool. Dragging one moves that face
 * alone.
 */
public record VolumeHandles(EditSession session, TransformOptions transformOptions, Tool inner)
    implements Tool {
  private static final double HALF_SIZE = 4;
  private static final double MIN_SIDE = 0.01;

  private record Face(int axis, int side) {
    Vector3d middle(Matrix4x3dc place) {
      return place.transformPosition(new Vector3d().setComponent(axis, side / 2.0));
    }
  }

  private static final List<Face> FACES =
      IntStream.range(0, 6).mapToObj(at -> new Face(at / 2, at % 2 * 2 - 1)).toList();

  @Override
  public String hint() {
    return inner.hint();
  }

  @Override
  public List<ToolOption> options() {
    return inner.options();
  }

  private static Optional<Matrix4x3d> volume(World world, Selection selection) {
    int node = selection.active();
    return selection.size() == 1
            && world.isShown(node)
            && !world.isLocked(node)
            && Role.VOLUME.isOf(world.document().nodes().rest(node))
        ? Optional.of(world.matrix(node, new Matrix4x3d()))
        : Optional.empty();
  }

  private static boolean isUnder(Vector3dc point, @Nullable Pointer pointer) {
    return pointer != null && pointer.distanceTo(point) <= 2 * HALF_SIZE;
  }

  @Override
  public List<OverlayShape> overlay(ViewState view) {
    Stream<OverlayShape> handles =
        volume(view.world(), view.selection()).stream()
            .flatMap(place -> FACES.stream().map(face -> face.middle(place)))
            .filter(view.view()::faces)
            .map(point ->
                OverlayShape.square(
                    OverlayShape.Colour.PLAIN,
                    isUnder(point, view.hover()),
                    view.view().project(point),
                    HALF_SIZE));
    return Stream.concat(inner.overlay(view).stream(), handles).toList();
  }

  @Override
  public Gesture press(Pointer start) {
    return volume(session.world(), session.selection())
        .flatMap(place ->
            FACES.stream()
                .filter(face -> isUnder(face.middle(place), start))
                .findFirst()
                .map(face -> drag(place, face, start)))
        .orElseGet(() -> inner.press(start));
  }

  private Gesture drag(Matrix4x3dc place, Face face, Pointer start) {
    int node = session.selection().active();
    Vector3d middle = face.middle(place);
    Vector3d out = place.getColumn(face.axis, new Vector3d()).mul(face.side);
    double side = out.length();
    out.normalize();
    // The face slides in the plane that holds its normal and best faces the camera.
    Vector3d normal = start.view().towards(middle);
    normal.fma(-normal.dot(out), out);
    return new EditGesture(session) {
      @Override
      public void move(Pointer pointer) {
        start
            .ray()
            .onPlane(middle, normal)
            .flatMap(from -> pointer.ray().onPlane(middle, normal).map(to -> to.sub(from).dot(out)))
            .map(distance -> transformOptions.snaps(pointer) ? snapped(distance) : distance)
            .map(distance -> Math.max(side + distance, MIN_SIDE) / side)
            .ifPresent(factor -> show(resized(world.document().nodes(), node, face, factor)));
      }

      // The nearby distance that puts the face on the grid.
      private double snapped(double distance) {
        return transformOptions
            .onGrid(new Vector3d(middle).fma(distance, out))
            .sub(middle)
            .dot(out);
      }
    };
  }

  private static Change resized(Nodes nodes, int node, Face face, double factor) {
    Vector3d scale = nodes.scale(node, new Vector3d());
    Vector3d position =
        nodes
            .local(node, new Matrix4x3d())
            .transformPosition(
                new Vector3d().setComponent(face.axis, face.side * (factor - 1) / 2));
    return new Sequence(
        "Resize volume",
        List.of(
            TransformFeature.POSITION.set(Targets.of(node), Decimals.round(position)),
            TransformFeature.SCALE.set(
                Targets.of(node),
                Decimals.round(scale.setComponent(face.axis, scale.get(face.axis) * factor)))));
  }
}
