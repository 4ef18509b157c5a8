package dev.diorama.editor.export.godot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonText;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * A new project of real Godot 4, with its default settings. Any error that Godot prints fails the
 * test.
 */
public record GodotProject(Path folder) {
  /** What Godot's project manager writes for a new project. */
  private static final String SETTINGS =
"""
config_version=5
[physics]
3d/physics_engine="Jolt Physics"
""";

  private static final String RUNNER =
"""
extends SceneTree
func _initialize():
    var level = load(OS.get_cmdline_user_args()[0]).instantiate()
    root.add_child(level)
    await physics_frame
    await physics_frame
    print("RESULT ", JSON.stringify(await run(level), "", true, true))
    quit()
func numbers(vector):
    return [vector.x, vector.y, vector.z]
func ray(from, to):
    return root.world_3d.direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, to))
func run(level):
""";

  /** Imports the files that are in the folder. */
  public static GodotProject importing(Path folder) {
    TestModels.write(folder.resolve("project.godot"), Blob.of(SETTINGS));
    GodotProject project = new GodotProject(folder);
    project.godot("--headless", "--import");
    return project;
  }

  /**
   * Runs the body of a GDScript function on an instance of a scene, {@code level}, and gives what
   * it returns. It may {@code await}, and call {@code numbers(vector)} and {@code ray(from, to)}.
   */
  public JsonCursor run(String scene, String script) {
    return run(scene, script, "--headless");
  }

  /** What a scene's first camera sees, with no tone mapping, under a sky of even brightness. */
  public Pixels draw(String scene, int width, int height, double sky) {
    run(
        scene,
"""
var shader = Shader.new()
shader.code = "shader_type sky; void sky() { COLOR = vec3(%s); }"
var environment = Environment.new()
environment.background_mode = Environment.BG_SKY
environment.sky = Sky.new()
environment.sky.radiance_size = Sky.RADIANCE_SIZE_32
environment.sky.sky_material = ShaderMaterial.new()
environment.sky.sky_material.shader = shader
root.world_3d.environment = environment
level.find_children("*", "Camera3D")[0].make_current()
for frame in 3:
    await RenderingServer.frame_post_draw
root.get_texture().get_image().save_png("res://.picture.png")
"""
            .formatted(sky),
        width,
        height);
    return Images.decode(Blob.read(folder.resolve(".picture.png")));
  }

  /** Runs a script in a window of this size. */
  public JsonCursor run(String scene, String script, int width, int height) {
    return run(
        scene,
        script,
        "--audio-driver",
        "Dummy",
        "--display-driver",
        "x11",
        "--resolution",
        width + "x" + height);
  }

  private JsonCursor run(String scene, String script, String... options) {
    TestModels.write(folder.resolve("run.gd"), Blob.of(RUNNER + script.indent(4)));
    // With a fixed rate each frame is one physics step, so the limit is the same on any machine.
    String printed =
        godot(
            Stream.concat(
                    Stream.of(options),
                    Stream.of(
                        "--fixed-fps",
                        "60",
                        "--quit-after",
                        "1000",
                        "--script",
                        "run.gd",
                        "--",
                        "res://" + scene))
                .toArray(String[]::new));
    assertThat(printed).contains("RESULT ");
    return JsonCursor.of(
        "",
        JsonText.parse(
            Blob.of(
                printed
                    .substring(printed.indexOf("RESULT ") + 7)
                    .lines()
                    .findFirst()
                    .orElseThrow())));
  }

  private String godot(String... arguments) {
    // Godot does not import what is in a hidden folder.
    String printed =
        ExternalTool.godot(folder.resolve(".home"))
            .run(Stream.concat(Stream.of("--path", folder), Stream.of(arguments)).toArray());
    assertThat(printed.lines().filter(line -> line.contains("ERROR")).distinct()).isEmpty();
    return printed;
  }
}
