package dev.diorama.editor.export.godot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.Validator;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What real Godot makes of exports. They are imported together, since starting it takes seconds.
 */
class GodotImportTest {
  private static final int SIDE = 142;

  @TempDir static Path sources;
  @TempDir static Path game;
  private static final Map<String, List<String>> CAUTIONS = new HashMap<>();
  private static GodotProject godot;

  @BeforeAll
  static void exportAndImport() {
    export("level", level());
    export("crowd", crowd());
    export("figure", figure());
    export("animated", animated());
    export(
        "packed",
        transformed(
            "packed",
            "optimize",
            "--texture-compress=webp",
            "--prune-solid-textures=false",
            "--instance=false",
            "--flatten=false",
            "--join=false",
            "--simplify=false"));
    export("sparse", transformed("sparse", "sparse"));
    export("everything", TestModels.everything(sources.resolve("everything.gltf"), true));
    export("empty", new Sketch().write(sources.resolve("empty.gltf"), "'scenes':[{}]"));
    Validator.assertValid(
        Stream.of("level", "figure", "animated", "packed", "everything", "empty")
            .map(name -> game.resolve(name + ".glb"))
            .toArray(Path[]::new));
    godot = GodotProject.importing(game);
  }

  private static void export(String name, Path source) {
    CAUTIONS.put(name, GodotFiles.export(source, game.resolve(name + ".glb")));
  }

  private static String solid(String fit) {
    return GodotFiles.solid(fit);
  }

  private static Path level() {
    Sketch sketch = new Sketch();
    return sketch.write(
        sources.resolve("level.gltf"),
"""
'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point','intensity':36},{'type':'spot','spot':{}}]}},
'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':0.1}}],
'meshes':[{'name':'rock_col','primitives':[{%s}]}],
'nodes':[
{'name':'crate','mesh':0,%2$s},
{'name':'crate','mesh':0,'translation':[10,0,0],'scale':[-4,3,2],'rotation':[0,0.6,0,0.8],%2$s},
{'name':'hull','mesh':0,'translation':[20,0,0],'scale':[2,4,2],%3$s},
{'name':'shell','mesh':0,'translation':[30,0,0],'scale':[-1,2,1],%4$s},
{'name':'ghost','mesh':0,'translation':[40,0,0],'extras':{'hp':3}},
{'name':'front_wheel','mesh':0,'translation':[50,0,0]},
{'name':'test-noimp','translation':[60,0,0]},
{'name':'barrel','mesh':0,'translation':[70,0,0],'extras':{'godot':'rigid','diorama':{'collision':'box'}}},
{'name':'goal','translation':[80,0,0],'scale':[2,6,4],'extras':{'diorama':{'role':'volume'}}},
{'name':'lantern','mesh':0,'camera':0,'translation':[90,0,0],'extensions':{'KHR_lights_punctual':{'light':0}}},
{'name':'spot','scale':[2,2,2],'children':[11],'extensions':{'KHR_lights_punctual':{'light':1}}},
{'name':'shade','mesh':0,'translation':[50,0,0]},
{'name':'squashed','translation':[110,0,0],'scale':[1,2,1],'children':[13]},
{'name':'sheared','mesh':0,'rotation':[0,0,0.3826834,0.9238795],%2$s}]
"""
            .formatted(GodotFiles.pyramid(sketch), solid("box"), solid("convex"), solid("mesh")));
  }

  @Test
  void nodesKeepTheirNamesTransformsAndProperties() {
    JsonCursor nodes =
        godot.run(
            "level.glb",
"""
var found = {}
for node in level.find_children("*", "Node3D").filter(func(node): return not node.get_parent() is RigidBody3D):
    var t = node.global_transform
    found[node.name] = {"class": node.get_class(), "extras": node.get_meta("extras", {}),
        "matrix": numbers(t.basis.x) + numbers(t.basis.y) + numbers(t.basis.z) + numbers(t.origin)}
    if node is Light3D:
        found[node.name].light = [node.light_energy, node.get_param(Light3D.PARAM_RANGE)]
return found
""");
    World world = World.of(Scenes.open(sources.resolve("level.gltf")).document());
    List<String> names =
        List.of(
            "crate",
            "crate2",
            "hull",
            "shell",
            "ghost",
            "front_wheel-",
            "test-noimp-",
            "",
            "goal",
            "lantern",
            "spot",
            "shade",
            "squashed",
            "sheared");
    IntStream.range(0, names.size())
        .filter(node -> !names.get(node).isEmpty())
        .forEach(node ->
            assertThat(nodes.get(names.get(node)).get("matrix").precise(new double[12]))
                .as(names.get(node))
                .containsExactly(
                    world.matrix(node, new Matrix4x3d()).get(new double[12]), within(1e-4)));
    Map.of(
            "front_wheel-",
            "MeshInstance3D",
            "barrel-rigid",
            "RigidBody3D",
            "lantern",
            "MeshInstance3D",
            "lantern_light",
            "OmniLight3D",
            "lantern_camera",
            "Camera3D",
            "spot_light",
            "SpotLight3D",
            "crate_body",
            "StaticBody3D",
            "goal_area",
            "Area3D")
        .forEach((name, type) -> assertThat(nodes.get(name).get("class").text()).isEqualTo(type));
    assertThat(nodes.get("barrel_body").exists()).isFalse();
    assertThat(nodes.get("ghost").get("extras").get("hp").number()).isEqualTo(3);
    // At 108 m, 36 candela add 1/1024 of white.
    assertThat(nodes.get("lantern_light").get("light").precise(new double[2]))
        .containsExactly(new double[] {36 / Math.PI, 108.3}, within(0.05));
    assertThat(CAUTIONS.get("level"))
        .singleElement()
        .asString()
        .contains("“front_wheel-”", "2 more");
  }

  @Test
  void eachSolidNodeHasAUniformlyScaledBodyOfItsShape() {
    JsonCursor hits =
        godot.run(
            "level.glb",
"""
var found = {}
for x in range(0, 120, 10):
    var hit = ray(Vector3(x + 0.25, 20, 0), Vector3(x + 0.25, -20, 0))
    if hit and hit.collider is StaticBody3D:
        var shape = hit.collider.get_child(0)
        found[hit.collider.get_parent().name] = {"top": hit.position.y, "shape": shape.shape.get_class(),
            "uniform": shape.global_basis.is_conformal() and shape.global_basis.determinant() > 0}
var point = PhysicsPointQueryParameters3D.new()
point.collide_with_areas = true
var inside = []
for y in [2.9, 3.1]:
    point.position = Vector3(80.9, y, 1.9)
    inside.append(root.world_3d.direct_space_state.intersect_point(point).size())
return {"bodies": found, "inside": inside}
""");
    JsonCursor bodies = hits.get("bodies");
    assertThat(bodies.object().keys())
        .containsExactlyInAnyOrder("crate", "crate2", "hull", "shell", "sheared");
    Map.of(
            "crate",
            1.0,
            "crate2",
            3.0,
            "hull",
            3.0,
            "shell",
            1.0,
            "sheared",
            2 * (Math.sqrt(0.5) - 0.25))
        .forEach((name, top) -> {
          assertThat(bodies.get(name).get("top").precise()).as(name).isCloseTo(top, within(1e-3));
          assertThat(bodies.get(name).get("uniform").isTrue()).as(name).isTrue();
        });
    assertThat(
            Stream.of("crate2", "hull", "shell").map(name -> bodies.get(name).get("shape").text()))
        .containsExactly("BoxShape3D", "ConvexPolygonShape3D", "ConcavePolygonShape3D");
    assertThat(hits.get("inside").numbers(0, 0)).containsExactly(1, 0);
  }

  /** A grid of 20,164 solids. Number 5 has a property, and number 7 is animated to rise. */
  private static Path crowd() {
    Sketch sketch = new Sketch();
    String nodes =
        IntStream.range(0, SIDE * SIDE)
            .mapToObj(i ->
                "{'name':'rock','mesh':0,'translation':[%d,0,%d],'scale':[%d,%d,1],'extras':{%s'diorama':{'collision':'%s'}}}"
                    .formatted(
                        3 * (i % SIDE),
                        3 * (i / SIDE),
                        i % 5 == 0 ? -2 : 1,
                        1 + i % 4,
                        i == 5 ? "'door':true," : i % 2 == 0 ? "'surface':'stone'," : "",
                        List.of("box", "convex", "mesh").get(i % 3)))
            .collect(Collectors.joining(","));
    // Godot's import takes a time that grows with the square of the number of siblings.
    String rows =
        IntStream.range(0, SIDE)
            .mapToObj(row ->
                ",{'children':%s}"
                    .formatted(IntStream.range(row * SIDE, (row + 1) * SIDE).boxed().toList()))
            .collect(Collectors.joining());
    return sketch.write(
        sources.resolve("crowd.gltf"),
"""
'meshes':[{'primitives':[{%s}]}],'nodes':[%s],
'animations':[{'name':'rise','samplers':[{'input':%d,'output':%d}],'channels':[{'sampler':0,'target':{'node':7,'path':'translation'}}]}]
"""
            .formatted(
                GodotFiles.pyramid(sketch),
                nodes + rows,
                sketch.floats(1, 0, 1),
                sketch.floats(3, 21, 0, 0, 21, 10, 0)));
  }

  @Test
  void twiceAsManySolidsAsGodotHasBodiesForAreAllSolid() {
    JsonCursor found =
        godot.run(
            "crowd.glb",
"""
var side = %d
var right = 0
var own = []
for i in side * side:
    var at = Vector3(3 * (i %% side), 0, 3 * (i / side) + 0.25)
    var hit = ray(at + Vector3.UP * 20, at + Vector3.DOWN)
    var name = "rock" + (str(i + 1) if i else "")
    if hit and abs(hit.position.y - (1 + i %% 4) * (0.5 if i %% 3 else 1.0)) < 0.002:
        if hit.collider.get_parent().name == name:
            own.append(i)
        elif hit.collider.shape_owner_get_owner(hit.collider.shape_find_owner(hit.shape)).name == name + "_shape":
            right += 1
var player = level.get_node("AnimationPlayer")
player.play("rise")
player.seek(1, true)
await physics_frame
await physics_frame
return {"joined": right, "own": own, "risen": ray(Vector3(21, 20, 0.25), Vector3(21, -1, 0.25)).position.y}
"""
                .formatted(SIDE));
    assertThat(found.get("own").elements()).map(JsonCursor::natural).containsExactly(5, 7);
    assertThat(found.get("joined").natural()).isEqualTo(SIDE * SIDE - 2);
    assertThat(found.get("risen").precise()).isCloseTo(12, within(0.01));
    assertThat(CAUTIONS.get("crowd")).isEmpty();
  }

  private static Path figure() {
    Sketch sketch = new Sketch();
    int corners = sketch.floats(3, 0, 0, 0, 0, 0, 1, 1, 0, 0);

    String hidden = "'extensions':{'KHR_node_visibility':{'visible':false}}";
    return sketch.write(
        sources.resolve("figure.gltf"),
"""
'extensionsUsed':['KHR_node_visibility'],
'meshes':[{'primitives':[{'attributes':{'POSITION':%1$d}}]},
{'primitives':[{'attributes':{'POSITION':%1$d,'JOINTS_0':%2$d,'WEIGHTS_0':%3$d}}]}],
'animations':[{'name':'reveal','samplers':[{'input':%6$d,'output':%7$d,'interpolation':'STEP'}],'channels':[
        {'sampler':0,'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'/nodes/4/extensions/KHR_node_visibility/visible'}}}},
        {'sampler':0,'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'/nodes/9/extensions/KHR_node_visibility/visible'}}}}]}],
        'skins':[{'joints':[1,2]}],'scenes':[{'nodes':[0,9,11]}],
'nodes':[{'name':'figure','children':[1,3,4,6]},
{'name':'Бедро','children':[2,7,12]},{'name':'hand','mesh':0,'children':[8],%4$s},
{'name':'shown_skin','mesh':1,'skin':0,'translation':[0,0,7],%5$s},
{'name':'outfit','children':[5],%4$s},{'name':'coat','mesh':1,'skin':0},
{'name':'armour','mesh':1,'skin':0,%4$s,%5$s},
{'name':'dagger','mesh':0,%4$s},{'name':'ring','mesh':0},
{'name':'cellar','children':[10],%4$s},{'name':'barrel','mesh':0},
{'name':'wall','mesh':0,'translation':[10,0,0],%4$s,%5$s},{'name':'shown_belt','mesh':0}]
"""
            .formatted(
                corners,
                sketch.joints(new int[12]),
                sketch.floats(4, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0),
                hidden,
                solid("mesh"),
                sketch.floats(1, 0, 1),
                sketch.flags(false, true)));
  }

  @Test
  void invisibleNodesArriveInvisibleAndSolidEvenInASkeleton() {
    JsonCursor found =
        godot.run(
            "figure.glb",
"""
var meshes = level.find_children("*", "MeshInstance3D")
var found = {"meshes": meshes.size(),
    "shown": meshes.filter(func(mesh): return mesh.is_visible_in_tree()).map(func(mesh): return mesh.name),
    "bone": level.find_child("Skeleton3D").get_bone_name(0),
    "solid": [0, 10].map(func(x): return ray(Vector3(x + 0.2, 1, 0.2), Vector3(x + 0.2, -1, 0.2)).size() > 0)}
level.get_node("AnimationPlayer").play("reveal")
level.get_node("AnimationPlayer").seek(1, true)
found.revealed = level.find_child("barrel").is_visible_in_tree()
return found
""");
    assertThat(found.get("meshes").natural()).isEqualTo(9);
    assertThat(found.get("shown").elements())
        .map(JsonCursor::text)
        .containsExactlyInAnyOrder("shown_skin", "shown_belt");
    assertThat(found.get("revealed").isTrue()).isTrue();
    assertThat(CAUTIONS.get("figure")).singleElement().asString().endsWith(": coat.");
    assertThat(found.get("bone").text()).isEqualTo("Бедро");
    assertThat(found.get("solid").elements()).allMatch(JsonCursor::isTrue);
  }

  private static Path animated() {
    Sketch sketch = new Sketch();
    int corners = sketch.floats(3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    int times = sketch.floats(1, 0, 1);
    Map<String, Integer> outputs = new LinkedHashMap<>();
    outputs.put(
        "/extensions/KHR_lights_punctual/lights/0/intensity", sketch.floats(1, 0, 2 * Math.PI));
    outputs.put(
        "/extensions/KHR_lights_punctual/lights/0/spot/outerConeAngle",
        sketch.floats(1, 0.5, Math.PI / 3));
    outputs.put(
        "/materials/0/pbrMetallicRoughness/baseColorFactor",
        sketch.floats(4, 1, 1, 1, 1, 0.2140411, 0, 0, 1));
    outputs.put(
        "/materials/0/emissiveTexture/extensions/KHR_texture_transform/offset",
        sketch.floats(2, 0, 0, 3, 1));
    outputs.put(
        "/materials/0/emissiveTexture/extensions/KHR_texture_transform/rotation",
        sketch.floats(1, 0, 1));
    outputs.put("/materials/0/emissiveFactor", sketch.floats(3, 0, 0, 0, 0.2140411, 0, 0));
    outputs.put("/materials/0/pbrMetallicRoughness/roughnessFactor", sketch.floats(1, 1, 0.25));
    outputs.put("/materials/0/pbrMetallicRoughness/metallicFactor", sketch.floats(1, 1, 0.125));
    outputs.put("/nodes/0/weights", sketch.floats(1, 0, 1));
    List<String> samplers = new ArrayList<>();
    List<String> channels = new ArrayList<>();
    outputs.forEach((pointer, output) -> {
      channels.add(
          "{'sampler':%d,'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'%s'}}}}"
              .formatted(samplers.size(), pointer));
      samplers.add("{'input':%d,'output':%d}".formatted(times, output));
    });
    // It starts and ends unrotated, and only its tangents turn it.
    channels.add("{'sampler':%d,'target':{'node':0,'path':'rotation'}}".formatted(samplers.size()));
    samplers.add(
        "{'input':%d,'output':%d,'interpolation':'CUBICSPLINE'}"
            .formatted(
                times,
                sketch.floats(
                    4, 0, 0, 0, 0, 0, 0, 0, 1, 0, 4, 0, 0, 0, -4, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0)));
    return sketch.write(
        sources.resolve("animated.gltf"),
"""
'extensions':{'KHR_lights_punctual':{'lights':[{'type':'spot','intensity':0,'spot':{}}]}},
'images':[{'uri':'%s'}],'samplers':[{'wrapS':33648}],'textures':[{'source':0,'sampler':0}],
'materials':[{'emissiveTexture':{'index':0,'extensions':{'KHR_texture_transform':{}}}}],
'meshes':[{'weights':[0.25],'primitives':[{'attributes':{'POSITION':%d,'TEXCOORD_0':%d},'targets':[{'POSITION':%2$d}],'material':0}]}],
'nodes':[{'name':'river','mesh':0},{'name':'lamp','extensions':{'KHR_lights_punctual':{'light':0}}}],
'animations':[{'name':'flow','samplers':%4$s,'channels':%5$s},{'name':'flow','samplers':%4$s,'channels':%5$s}]
"""
            .formatted(
                Sketch.dataUri("image/png", TestModels.png(1)),
                corners,
                sketch.floats(2, 0, 0, 1, 0, 0, 1),
                samplers,
                channels));
  }

  @Test
  void animatedValuesArriveInGodotsUnits() {
    JsonCursor found =
        godot.run(
            "animated.glb",
"""
var player = level.get_node("AnimationPlayer")
var river = level.get_node("river")
var lamp = level.get_node("lamp")
var material = river.mesh.surface_get_material(0)
var glow_at_rest = material.emission.r
player.play("flow2")
player.seek(0.5, true)
var turned = river.rotation_degrees.y
player.seek(1, true)
return [round(turned), lamp.light_energy, lamp.spot_angle, lamp.spot_range, material.albedo_color.r,
    material.uv1_offset.x, material.uv1_offset.y, river.get_blend_shape_value(0),
    glow_at_rest, material.emission.r, material.roughness, material.metallic]
""");
    // The mirrored image is two tiles wide, and a quarter of the morph is in the vertices.
    assertThat(found.precise(new double[12]))
        .containsExactly(
            new double[] {90, 2, 60, 45.25, 0.5, 1.5, 1, 0.75, 0, 0.5, 0.25, 0.125}, within(0.01));
    assertThat(CAUTIONS.get("animated"))
        .singleElement()
        .asString()
        .contains("KHR_texture_transform/rotation");
  }

  /** What glTF-Transform makes of a file with an image, two morph targets and two scenes. */
  private static Path transformed(String name, String... command) {
    Sketch sketch = new Sketch();
    Path plain =
        sketch.write(
            sources.resolve("plain.gltf"),
"""
'images':[{'uri':'%s'}],'textures':[{'source':0}],'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],
'meshes':[{'primitives':[{%s,'material':0,'targets':[{'POSITION':%d},{'POSITION':%d}]}]}],
        'nodes':[{'name':'later','mesh':0},{'name':'floor','mesh':0}],'scenes':[{'nodes':[0]},{'nodes':[1]}],'scene':1
"""
                .formatted(
                    Sketch.dataUri("image/png", TestModels.png(0xff0000)),
                    sketch.sheet(2),
                    sketch.floats(
                        3,
                        DoubleStream.concat(
                                DoubleStream.of(new double[24]), DoubleStream.of(0, 1, 0))
                            .toArray()),
                    sketch.floats(3, new double[27])));
    Path result = sources.resolve(name + ".glb");
    ExternalTool.gltfTransform()
        .run(
            Stream.concat(Stream.of(command[0], plain, result), Stream.of(command).skip(1))
                .toArray());
    return result;
  }

  @ParameterizedTest
  @CsvSource({"packed, EXT_texture_webp", "sparse, image/png"})
  void aPackedFileArrivesWithItsDefaultScene(String name, String kept) {
    assertThat(TestModels.json(game.resolve(name + ".glb")).object().toString()).contains(kept);
    JsonCursor found =
        godot.run(
            name + ".glb",
"""
var floor = level.get_node("floor")
var morphed = Array(floor.mesh.surface_get_blend_shape_arrays(0)[0][Mesh.ARRAY_VERTEX])
return [level.get_child_count(),
    morphed.map(func(vertex): return (floor.transform * vertex).y).max(),
    floor.mesh.surface_get_material(0).albedo_texture.get_image().get_pixel(0, 0).r]
""");
    assertThat(found.precise(new double[3])).containsExactly(new double[] {1, 2, 1}, within(0.02));
    assertThat(CAUTIONS.get(name)).singleElement().asString().contains("default scene");
  }

  @Test
  void aFileWithAnUnknownExtensionAndAnEmptyOneArrive() {
    assertThat(
            godot
                .run(
                    "everything.glb",
                    "return level.find_children(\"*\").map(func(node): return node.get_class())")
                .elements())
        .map(JsonCursor::text)
        .contains("Skeleton3D", "AnimationPlayer", "OmniLight3D", "Camera3D");
    assertThat(godot.run("empty.glb", "return level.get_child_count()").natural()).isZero();
  }
}
