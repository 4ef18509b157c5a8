package dev.diorama.editor.export.godot;

import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Turns a prefab's copies into instances of one scene, with what differs in each as overrides. */
final class PrefabScenes {
  private PrefabScenes() {}

  /**
   * A copy stays as it is if it lacks something that the prefab has, since an instance can only add
   * and override.
   */
  static void instantiate(SceneNode copy, SceneNode prefab, GodotValue.External file) {
    if (covers(copy, prefab)) {
      keepOverrides(copy, prefab);
      copy.instantiate(file);
    }
  }

  private static boolean covers(SceneNode copy, SceneNode prefab) {
    Map<String, SceneNode> children = byName(copy);
    return copy.type.equals(prefab.type)
        && Objects.equals(copy.instance, prefab.instance)
        && prefab.properties.keySet().stream()
            .allMatch(key -> key.equals(SceneNode.TRANSFORM) || copy.properties.containsKey(key))
        && prefab.children.stream()
            .allMatch(
                part -> children.containsKey(part.name) && covers(children.get(part.name), part));
  }

  private static void keepOverrides(SceneNode copy, SceneNode prefab) {
    if (prefab.properties.containsKey(SceneNode.TRANSFORM)) {
      copy.set(SceneNode.TRANSFORM, copy.transform());
    }
    copy.properties
        .entrySet()
        .removeIf(property -> property.getValue().equals(prefab.properties.get(property.getKey())));
    copy.type = "";
    copy.instance = null;
    Map<String, SceneNode> parts = byName(prefab);
    copy.children.removeIf(child -> {
      SceneNode part = parts.get(child.name);
      if (part != null) {
        keepOverrides(child, part);
      }
      return part != null && child.properties.isEmpty() && child.children.isEmpty();
    });
  }

  private static Map<String, SceneNode> byName(SceneNode parent) {
    return parent.children.stream().collect(Collectors.toMap(child -> child.name, child -> child));
  }
}
