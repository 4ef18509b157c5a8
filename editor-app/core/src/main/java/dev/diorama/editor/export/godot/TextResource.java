package dev.diorama.editor.export.godot;

import dev.diorama.assets.Blob;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Writes one {@code .tscn} or {@code .tres} file, in the format of Godot 4.3. Ids follow from what
 * they name, so they last.
 */
final class TextResource {
  private static final String FORMAT = "format=4";

  private final String dataFolder;
  private final Map<GodotValue, String> references = new HashMap<>();
  private final StringBuilder externals = new StringBuilder();
  private final StringBuilder embedded = new StringBuilder();

  private TextResource(String dataFolder) {
    this.dataFolder = dataFolder;
  }

  /** For a file in one of the data folder's own folders. */
  static Blob resource(String type, Map<String, GodotValue> properties) {
    TextResource file = new TextResource("..");
    return file.finish(
        "[gd_resource type=\"%s\" %s]".formatted(type, FORMAT),
        "[resource]\n" + file.lines(properties));
  }

  /** The data folder is given as a path from the scene's file. */
  static Blob scene(SceneNode root, String dataFolder) {
    record Placed(SceneNode node, String parent) {}
    TextResource file = new TextResource(dataFolder);
    StringBuilder nodes = new StringBuilder();
    StringBuilder editable = new StringBuilder();
    Deque<Placed> pending = new ArrayDeque<>(List.of(new Placed(root, "")));
    while (!pending.isEmpty()) {
      Placed next = pending.removeLast();
      SceneNode node = next.node();
      nodes
          .append("[node name=")
          .append(GodotValue.quoted(node.name))
          .append(node.type.isEmpty() ? "" : " type=\"" + node.type + "\"")
          .append(next.parent().isEmpty() ? "" : " parent=" + GodotValue.quoted(next.parent()))
          .append(node.instance == null ? "" : " instance=" + file.text(node.instance))
          .append("]\n")
          .append(file.lines(node.properties))
          .append('\n');
      String path =
          next.parent().isEmpty()
              ? "."
              : next.parent().equals(".") ? node.name : next.parent() + "/" + node.name;
      // Godot's editor would drop the overrides of an instance's children on saving.
      if (node.instance != null
          && node.children.stream()
              .anyMatch(child -> child.type.isEmpty() && child.instance == null)) {
        editable.append("[editable path=").append(GodotValue.quoted(path)).append("]\n");
      }
      node.children.reversed().forEach(child -> pending.add(new Placed(child, path)));
    }
    return file.finish("[gd_scene %s]".formatted(FORMAT), nodes.append(editable).toString());
  }

  private Blob finish(String header, String body) {
    return Blob.of(
        header + "\n\n" + externals + (externals.isEmpty() ? "" : "\n") + embedded + body);
  }

  private String lines(Map<String, GodotValue> properties) {
    StringBuilder lines = new StringBuilder();
    properties.forEach(
        (name, value) -> lines.append(name).append(" = ").append(text(value)).append('\n'));
    return lines.toString();
  }

  private String text(GodotValue value) {
    return switch (value) {
      case GodotValue.Literal(String text) -> text;
      case GodotValue.Concatenation(List<GodotValue> parts) ->
          parts.stream().map(this::text).collect(Collectors.joining());
      case GodotValue.External resource -> reference(resource, () -> declare(resource));
      case GodotValue.Embedded resource -> reference(resource, () -> declare(resource));
    };
  }

  /** Declaring one may declare others first. */
  private String reference(GodotValue resource, Supplier<String> declare) {
    String known = references.get(resource);
    if (known == null) {
      known = declare.get();
      references.put(resource, known);
    }
    return known;
  }

  private String declare(GodotValue.External resource) {
    String id = id(resource.type(), resource.path());
    String path =
        resource.path().startsWith("res://") ? resource.path() : dataFolder + "/" + resource.path();
    externals.append(
        "[ext_resource type=\"%s\" path=%s id=\"%s\"]\n"
            .formatted(resource.type(), GodotValue.quoted(path), id));
    return "ExtResource(\"" + id + "\")";
  }

  private String declare(GodotValue.Embedded resource) {
    String lines = lines(resource.properties());
    String id =
        resource.name().isEmpty()
            ? id(resource.type(), lines)
            : resource.type() + "_" + resource.name();
    embedded
        .append("[sub_resource type=\"%s\" id=\"%s\"]\n".formatted(resource.type(), id))
        .append(lines)
        .append('\n');
    return "SubResource(\"" + id + "\")";
  }

  private static String id(String type, String identity) {
    return type + "_" + Blob.of(identity).hash().substring(0, 12);
  }
}
