package dev.diorama.editor.export.godot;

import dev.diorama.assets.interchange.UniqueNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.jspecify.annotations.Nullable;

/** A node of a Godot scene that is being built. */
final class SceneNode {
  private static final GodotValue IDENTITY = GodotValue.transform(new Matrix4x3d());
  static final String TRANSFORM = "transform";

  /** Godot allows none of these in a name. */
  private static final Pattern FORBIDDEN = Pattern.compile("[.:@/\"%\\p{Cntrl}]");

  final String name;
  final Map<String, GodotValue> properties = new LinkedHashMap<>();
  final List<SceneNode> children = new ArrayList<>();

  /**
   * Empty for an instance, and for a node of an instanced scene, whose properties are then
   * overrides.
   */
  String type;

  GodotValue.@Nullable External instance;
  private @Nullable SceneNode parent;
  private @Nullable UniqueNames names;

  SceneNode(String name, String type) {
    this.name = name;
    this.type = type;
  }

  static String validName(String name) {
    return FORBIDDEN.matcher(name).replaceAll("_").strip();
  }

  /** A name that a child has already is numbered. */
  SceneNode add(String wanted, String childType) {
    names = names == null ? new UniqueNames("") : names;
    SceneNode child =
        new SceneNode(
            names.take(validName(wanted).isEmpty() ? "Node" : validName(wanted)), childType);
    child.parent = this;
    children.add(child);
    return child;
  }

  SceneNode set(String property, GodotValue value) {
    properties.put(property, value);
    return this;
  }

  SceneNode place(Matrix4x3dc local) {
    GodotValue transform = GodotValue.transform(local);
    return transform.equals(IDENTITY) ? this : set(TRANSFORM, transform);
  }

  GodotValue transform() {
    return properties.getOrDefault(TRANSFORM, IDENTITY);
  }

  void instantiate(GodotValue.External scene) {
    type = "";
    instance = scene;
  }

  /** The same as the root of a file. */
  SceneNode renamed(String other) {
    SceneNode root = new SceneNode(validName(other).isEmpty() ? "Node" : validName(other), type);
    root.properties.putAll(properties);
    root.children.addAll(children);
    return root;
  }

  /** The names from under the root down to this node. */
  List<String> path() {
    Deque<String> path = new ArrayDeque<>();
    for (SceneNode node = this; node.parent != null; node = node.parent) {
      path.addFirst(node.name);
    }
    return List.copyOf(path);
  }

  /** As a {@code NodePath}. */
  GodotValue pathTo(SceneNode other) {
    List<String> from = path();
    List<String> to = other.path();
    int shared = 0;
    while (shared < Math.min(from.size(), to.size()) && from.get(shared).equals(to.get(shared))) {
      shared++;
    }
    String path =
        Stream.concat(
                Collections.nCopies(from.size() - shared, "..").stream(), to.stream().skip(shared))
            .collect(Collectors.joining("/"));
    return new GodotValue.Literal(
        "NodePath(%s)".formatted(GodotValue.quoted(path.isEmpty() ? "." : path)));
  }
}
