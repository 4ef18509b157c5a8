package dev.diorama.editor.cli;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.spatial.Camera;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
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
      converter = RenderConverters.Point.class,
      description = "Where a free camera stands, with Y up.")
  private @Nullable Vector3dc eye;

  @Option(
      names = "--target",
      paramLabel = "X,Y,Z",
      converter = RenderConverters.Point.class,
      description = "What it looks at.")
  private @Nullable Vector3dc target;

  @Option(
      names = "--fov",
      paramLabel = "DEGREES",
      converter = RenderConverters.FieldOfView.class,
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

  @Nullable Vector3dc eye() {
    return eye;
  }

  @Nullable Vector3dc target() {
    return target;
  }

  double fieldOfView() {
    return fieldOfView == null ? Math.toDegrees(Camera.FIELD_OF_VIEW) : fieldOfView;
  }

  /** The first camera node of the name that was given; -1 if none was. */
  int node(Document document, Path file) {
    if (name == null) {
      return -1;
    }
    BitSet shown = document.subtrees(document.roots());
    Nodes nodes = document.nodes();
    List<Integer> cameras = new ArrayList<>();
    nodes
        .rests()
        .forEachRow(node -> {
          if (shown.get(node) && nodes.link(node, "camera") >= 0) {
            cameras.add(node);
          }
        });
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
