package dev.diorama.editor.cli;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** Where {@code render} looks from: a camera node, a free camera, or a view of everything. */
final class CameraOptions {
  private static final int NAMES_LISTED = 10;

  @Option(
      names = "--camera",
      paramLabel = "NAME",
      description = "The camera node of this name. Default: the whole scene, from +X, +Y and +Z.")
  private @Nullable String name;

  @Option(
      names = "--eye",
      paramLabel = "X,Y,Z",
      converter = RenderValues.Point.class,
      description = "Where a free camera stands, with Y up.")
  private @Nullable Vector3dc eye;

  @Option(
      names = "--target",
      paramLabel = "X,Y,Z",
      converter = RenderValues.Point.class,
      description = "What it looks at.")
  private @Nullable Vector3dc target;

  @Option(
      names = "--fov",
      paramLabel = "DEGREES",
      converter = RenderValues.FieldOfView.class,
      description = "Its vertical field of view. Default: 45.")
  private @Nullable Double fieldOfView;

  /** Rejects options that contradict each other, before any file is read. */
  void check(CommandLine command) {
    boolean free = eye != null || target != null || fieldOfView != null;
    if (free && name != null) {
      throw new ParameterException(command, "--camera goes with none of --eye, --target and --fov");
    }
    if (free && (eye == null || target == null)) {
      throw new ParameterException(command, "A free camera needs both --eye and --target");
    }
    if (eye != null && eye.equals(target)) {
      throw new ParameterException(command, "--eye and --target must differ");
    }
  }

  /** Whether the camera is a node, which an animation can move. */
  boolean isNode() {
    return name != null;
  }

  Camera in(World world, Path file, double aspect) {
    if (eye != null && target != null) {
      return Camera.lookingAt(
          eye, target, fieldOfView == null ? Camera.FIELD_OF_VIEW : fieldOfView);
    }
    return name == null
        ? Camera.framing(world.bounds(), Camera.THREE_QUARTERS, aspect)
        : Camera.of(world, find(name, world, file));
  }

  private static int find(String name, World world, Path file) {
    Nodes nodes = world.document().nodes();
    IntStream.Builder rare = IntStream.builder();
    nodes.rests().forEachRow(rare);
    List<Integer> cameras =
        rare.build()
            .filter(node -> world.isPresent(node) && nodes.link(node, "camera") >= 0)
            .boxed()
            .toList();
    for (int node : cameras) {
      if (nodes.name(node).equals(name)) {
        return node;
      }
    }
    String others =
        cameras.stream()
            .limit(NAMES_LISTED)
            .map(node -> '"' + nodes.name(node) + '"')
            .collect(Collectors.joining(", "));
    throw new Refusal(
        "%s has no camera node named \"%s\". It has %s."
            .formatted(file, name, cameras.isEmpty() ? "none" : others));
  }
}
