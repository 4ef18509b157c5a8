package dev.diorama.editor.export.godot;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonText;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Debian's Godot, with no window: it imports a project's level.glb, and says what came of it. */
final class GodotEditor {
  private static final String PRESET =
      """
      [preset.0]
      name="pack"
      platform="Linux/X11"
      runnable=false
      export_filter="all_resources"
      include_filter=""
      exclude_filter=""
      patch_list=PoolStringArray()
      [preset.0.options]
      """;

  /** Each node, and for a body where a ray from above its origin meets it. */
  private static final String SCRIPT =
      """
      extends SceneTree
      var level
      var frames = 0
      func _initialize():
        level = load("res://level.glb").instance()
        root.add_child(level)
      func _iteration(_delta):
        frames += 1
        if frames == 3:
          list(level)
          quit()
      func numbers(v):
        return [v.x, v.y, v.z]
      func list(node):
        var facts = {"path": str(level.get_path_to(node)), "class": node.get_class()}
        if node is Spatial:
          var t = node.global_transform
          facts.matrix = numbers(t.basis.x) + numbers(t.basis.y) + numbers(t.basis.z) + numbers(t.origin)
        if node is StaticBody:
          facts.shape = node.get_child(0).shape.get_class()
          var at = node.global_transform.origin + Vector3(0.01, 0, 0.01)
          var hit = node.get_world().direct_space_state.intersect_ray(at + Vector3.UP * 20, at - Vector3.UP * 20)
          if hit and hit.collider == node:
            facts.top = hit.position.y
        if node is MeshInstance:
          var uvs = node.mesh.surface_get_arrays(0)[Mesh.ARRAY_TEX_UV]
          var material = node.mesh.surface_get_material(0)
          facts.textured = material != null and material.albedo_texture != null
          facts.width = node.get_aabb().size.x
          facts.u = 0
          for uv in (uvs if uvs else []):
            facts.u = max(facts.u, uv.x)
        print("NODE ", to_json(facts))
        for child in node.get_children():
          if not child is CollisionShape:
            list(child)
      """;

  private GodotEditor() {}

  /** By its path, what is known of each node. */
  static Map<String, JsonCursor> importLevel(Path project) {
    TestModels.write(project.resolve("project.godot"), Blob.of("config_version=4\n"));
    TestModels.write(project.resolve("export_presets.cfg"), Blob.of(PRESET));
    TestModels.write(project.resolve("list.gd"), Blob.of(SCRIPT));
    Path home = project.resolveSibling("home");
    ExternalTool godot =
        ExternalTool.onPath(
            "env",
            "HOME=" + home,
            "XDG_CONFIG_HOME=" + home,
            "XDG_DATA_HOME=" + home,
            "XDG_CACHE_HOME=" + home,
            "godot3-server",
            "--path",
            project.toString());
    // Version 3 has no command to import, but does so before it packs a game.
    godot.run("--export-pack", "pack", home.resolve("game.pck"));
    Map<String, JsonCursor> nodes = new LinkedHashMap<>();
    godot
        .run("--script", "list.gd")
        .lines()
        .filter(line -> line.startsWith("NODE "))
        .map(line -> JsonCursor.of("", JsonText.parse(Blob.of(line.substring(5)))))
        .forEach(node -> nodes.put(node.get("path").text(), node));
    return nodes;
  }
}
