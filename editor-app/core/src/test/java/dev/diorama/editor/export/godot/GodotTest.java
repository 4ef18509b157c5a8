package dev.diorama.editor.export.godot;

import static dev.diorama.editor.gameplay.Kit.byDefault;
import static dev.diorama.editor.gameplay.Kit.place;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.Validator;
import dev.diorama.assets.gltf.GltfWriter;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.editor.RandomEdits;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.AddMarker;
import dev.diorama.editor.edit.ImageFile;
import dev.diorama.editor.edit.Import;
import dev.diorama.editor.edit.Rename;
import dev.diorama.editor.edit.SetCollision;
import dev.diorama.editor.edit.SetLook;
import dev.diorama.editor.edit.SetProperty;
import dev.diorama.editor.edit.SetTransform;
import dev.diorama.editor.edit.State;
import dev.diorama.editor.export.FlatScene;
import dev.diorama.editor.gameplay.Collision;
import dev.diorama.editor.gameplay.Collision.Fit;
import dev.diorama.editor.gameplay.Kit;
import dev.diorama.editor.gameplay.Role;
import dev.diorama.editor.spatial.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GodotTest {
  @TempDir Path folder;
  private final List<String> cautions = new ArrayList<>();

  private Model prepare(Document document) {
    return Godot.prepare(FlatScene.of(document).model(), cautions::add);
  }

  private Path write(Document document, Path file) {
    GltfWriter.writeGlb(prepare(document), file, Progress.NONE);
    return file;
  }

  private static State transform(State state, int property, double x, double y, double z) {
    return state.after(
        new SetTransform(
            List.of(SetTransform.Property.values()).get(property),
            numbers -> numbers.set(x, y, z)));
  }

  private State level() {
    State state =
        Kit.library(folder)
            .after(
                new Import(
                    List.of(), List.of(new ImageFile("brick", TestModels.png(0xaa5533), null))));
    state = byDefault(state, "cube", new SetCollision(Fit.BOX));
    state = place(state, "cube", "crate", 0);
    state = place(state, "cube", "ghost", 10).after(new SetCollision(Fit.NONE));
    state = transform(transform(place(state, "cube", "wall", 20), 2, -4, 3, 0.5), 1, 0, 30, 0);
    state =
        state.after(
            SetLook.withImage(
                state.selection(), SetLook.EVERY_SLOT, Scenes.image(state.document(), "brick")));
    state = state.after(new SetLook("Tiling", state.selection(), 0, look -> look.withTiling(4, 3)));
    state = place(state, "sphere", "ball", 30).after(new SetCollision(Fit.CONVEX));
    state = place(state, "cylinder", "pillar", 40).after(new SetCollision(Fit.MESH));
    state = place(state, "cylinder", "hollow", 50);
    state = place(state, "quad", "sign", 60);
    state = state.after(new SetCollision(new Collision.OfModel(Kit.model(state, "cube").id())));
    state = place(state, "cylinder", "front_wheel", 70);
    state = place(state, "cylinder", "test-noimp", 80);
    state = place(state, "cylinder", "stone-col 2", 90).after(new SetCollision(Fit.BOX));
    state = place(state, "cube", "barrel", 100).after(SetProperty.to("godot", Json.of("rigid")));
    state = transform(state.after(new AddMarker(Role.MARKER, new Vector3d(1, 2, 3))), 1, 0, 90, 0);
    state = state.after(new Rename(state.selection().active(), "spawn"));
    state = transform(state.after(new AddMarker(Role.VOLUME, new Vector3d(110, 0, 0))), 2, 2, 6, 4);
    return state
        .after(new Rename(state.selection().active(), "fence"))
        .after(new SetCollision(Fit.BOX));
  }

  @Test
  void aRealGodotMakesTheBodiesAndKeepsTheNamesAndTransforms() throws IOException {
    Document document = level().document();
    Path project = Files.createDirectory(folder.resolve("game"));
    Validator.assertValid(write(document, project.resolve("level.glb")));
    Map<String, JsonCursor> nodes = GodotEditor.importLevel(project);

    World world = World.of(document);
    Map<String, String> renamed =
        Map.of(
            "front_wheel",
            "front_wheel-",
            "test-noimp",
            "test-noimp-",
            "stone-col 2",
            "stone-col 2-");
    Selection.all(document).stream()
        .forEach(node -> {
          String name = document.nodes().name(node);
          JsonCursor imported = nodes.get(renamed.getOrDefault(name, name));
          assertThat(imported).as(name).isNotNull();
          assertThat(imported.get("class").text())
              .as(name)
              .isEqualTo(
                  name.equals("barrel")
                      ? "RigidBody"
                      : document.nodes().mesh(node) < 0 ? "Spatial" : "MeshInstance");
          assertThat(imported.get("matrix").precise(new double[12]))
              .as(name)
              .containsExactly(
                  world.matrix(node, new Matrix4x3d()).get(new double[12]), within(1e-4));
        });
    assertThat(cautions).singleElement().asString().contains("“front_wheel-”", "2 more");

    List<String> solid =
        List.of("crate", "wall", "ball", "pillar", "sign", "stone-col 2-", "fence");
    assertThat(nodes.keySet().stream().filter(path -> nodes.get(path).get("shape").exists()))
        .containsExactlyElementsOf(solid.stream().map("%1$s/%1$s_body"::formatted).toList());
    double cubeTop = world.bounds(Scenes.node(document, "crate")).maxY();
    for (String name : solid) {
      JsonCursor body = nodes.get(name + "/" + name + "_body");
      assertThat(body.get("shape").text())
          .isEqualTo(
              List.of("pillar", "sign").contains(name)
                  ? "ConcavePolygonShape"
                  : "ConvexPolygonShape");
      double top =
          switch (name) {
            case "sign" -> cubeTop;
            case "fence" -> 4;
            default -> world.bounds(Scenes.node(document, name.replace("2-", "2"))).maxY();
          };
      // Godot 3 makes its convex shapes from voxels, and gives them a margin of 0.04.
      double slack = body.get("shape").text().startsWith("Convex") ? 0.06 : 1e-4;
      assertThat(body.get("top").precise()).as(name).isCloseTo(top, within(slack));
      Matrix4x3d place = new Matrix4x3d().set(body.get("matrix").precise(new double[12]));
      assertThat(place.getScale(new Vector3d()).distance(1, 1, 1)).as(name).isLessThan(1e-3);
      assertThat(place.determinant()).as(name).isPositive();
    }
    assertThat(nodes.get("wall").get("textured").isTrue()).isTrue();
    assertThat(nodes.get("wall").get("u").number())
        .isEqualTo(4 * nodes.get("crate").get("u").number())
        .isPositive();
  }

  @Test
  void aRealGodotTakesASolidModelWithASkinMorphsAndAnimations() throws IOException {
    State state =
        Scenes.empty()
            .after(Scenes.importing(TestModels.everything(folder.resolve("hero.gltf"), false)));
    state = place(byDefault(state, "hero", new SetCollision(Fit.MESH)), "hero", "hero", 3);
    Path project = Files.createDirectory(folder.resolve("game"));
    write(state.document(), project.resolve("level.glb"));
    assertThat(GodotEditor.importLevel(project).values())
        .map(node -> node.get("class").text())
        .contains("Skeleton", "AnimationPlayer")
        .filteredOn("StaticBody"::equals)
        .hasSize(3);
    assertThat(cautions).singleElement().asString().contains("KHR_materials_variants");
  }

  @Test
  void aRealGodotGetsOneSceneWithItsSparseMeshAndItsPlainSpot() throws IOException {
    Sketch sketch = new Sketch();
    int corners = sketch.floats(3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    sketch.indices(0, 1, 2);
    Path file =
        sketch.write(
            folder.resolve("levels.gltf"),
            """
            'extensionsUsed':['KHR_lights_punctual'],
            'extensions':{'KHR_lights_punctual':{'lights':[{'type':'spot','spot':{}}]}},
            'meshes':[{'primitives':[{'attributes':{'POSITION':%d}}]}],
            'nodes':[{'name':'later','mesh':0},{'name':'floor','mesh':0},{'name':'lost','mesh':0},
              {'name':'lamp','extensions':{'KHR_lights_punctual':{'light':0}}}],
            'scenes':[{'nodes':[0]},{'nodes':[1,3]}],'scene':1
            """
                .formatted(corners));
    ModelEditor model = Sketch.read(file).edit();
    JsonObject dense = model.get(Kind.ACCESSOR, corners).json();
    JsonObject places = model.get(Kind.ACCESSOR, corners + 1).json().without("count", "type");
    JsonObject sparse =
        JsonObject.EMPTY
            .with("count", 3)
            .with("indices", places)
            .with("values", JsonObject.EMPTY.with("bufferView", dense.get("bufferView")));
    model.set(
        Kind.ACCESSOR, corners, new Entry(dense.without("bufferView").with("sparse", sparse)));

    Path project = Files.createDirectory(folder.resolve("game"));
    Validator.assertValid(write(Document.of(model.build()), project.resolve("level.glb")));
    Map<String, JsonCursor> nodes = GodotEditor.importLevel(project);
    assertThat(nodes).containsOnlyKeys(".", "floor", "lamp");
    assertThat(nodes.get("floor").get("width").number()).isOne();
    assertThat(cautions).singleElement().asString().contains("default scene");
  }

  @Test
  void everyClipAndBoneKeepsANameOfItsOwnAndABodyLiesWhereItsSkinDoes() {
    Sketch sketch = new Sketch();
    int corners = sketch.floats(3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    String clip =
        "{'name':'run-loop','samplers':[{'input':%d,'output':%d}],'channels':[{'sampler':0,'target':{'node':1,'path':'scale'}}]}"
            .formatted(sketch.floats(1, 0, 1, 2), corners);
    Path file =
        sketch.write(
            folder.resolve("hero.gltf"),
            """
            'meshes':[{'primitives':[{'attributes':{'POSITION':%d,'JOINTS_0':%d,'WEIGHTS_0':%d}}]}],
            'nodes':[{'mesh':0,'skin':0,'translation':[0,0,7],'extras':{'diorama':{'collision':'mesh'}}},
              {'name':'Бедро'}],'skins':[{'joints':[1]}],'animations':[%4$s,%4$s]
            """
                .formatted(
                    corners,
                    sketch.floats(4, new double[12]),
                    sketch.floats(4, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0),
                    clip));
    Model model = prepare(Scenes.open(file).document());
    assertThat(model.nodes().name(1)).isEqualTo("Бедро_bone");
    assertThat(
            model
                .table(Kind.ANIMATION)
                .ids()
                .mapToObj(id -> model.table(Kind.ANIMATION).get(id).name()))
        .containsExactly("run-loop", "run_2-loop");
    assertThat(World.of(Document.of(model)).bounds().maxZ()).isZero();
  }

  @Test
  void aRealGodotTakesALevelOfMarkersAlone() throws IOException {
    State state = Scenes.empty().after(new AddMarker(Role.MARKER, new Vector3d()));
    Path project = Files.createDirectory(folder.resolve("game"));
    Validator.assertValid(write(state.document(), project.resolve("level.glb")));
    assertThat(GodotEditor.importLevel(project)).containsKey(state.document().nodes().name(0));
  }

  @Test
  void whatMovedATexturesUvsFollowsThemOrIsLeftOut() {
    Sketch sketch = new Sketch();
    int corners = sketch.floats(3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    int uvs = sketch.floats(2, 0, 0, 1, 0, 0, 1);
    Path file =
        sketch.write(
            folder.resolve("river.gltf"),
            """
            'extensionsUsed':['KHR_texture_transform','KHR_animation_pointer'],
            'images':[{'uri':'%s'}],'textures':[{'source':0}],
            'materials':[{'emissiveTexture':{'index':0,
              'extensions':{'KHR_texture_transform':{'offset':[7,7],'scale':[4,4]}}}}],
            'meshes':[{'primitives':[{'attributes':{'POSITION':%d,'TEXCOORD_0':%3$d},
              'targets':[{'TEXCOORD_0':%3$d}],'material':0}]}],'nodes':[{'mesh':0}],
            'animations':[{'samplers':[{'input':%4$d,'output':%3$d}],'channels':[{'sampler':0,
              'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':
                '/materials/0/emissiveTexture/extensions/KHR_texture_transform/offset'}}}}]}]
            """
                .formatted(
                    Sketch.dataUri("image/png", TestModels.png(1)),
                    corners,
                    uvs,
                    sketch.floats(1, 0, 1, 2)));
    Model model = prepare(Scenes.open(file).document());
    JsonCursor target =
        model
            .field(Kind.MESH, 0)
            .get("primitives")
            .elements()
            .getFirst()
            .get("targets")
            .elements()
            .getFirst();
    assertThat(model.accessor(target.get("TEXCOORD_0").natural()).floats())
        .containsExactly(0, 0, 4, 0, 0, 4);
    assertThat(model.size(Kind.ANIMATION)).isZero();
    assertThat(cautions).singleElement().asString().contains("animations of KHR_texture_transform");
  }

  @Test
  void namesThatEitherVersionWouldTakeAsOrdersAreHiddenAndNoOthers() {
    Map<String, String> names =
        Map.of(
            "front_wheel_0007", "front_wheel_0007-",
            "a.col", "a.col-",
            "a_COL.001", "a_COL.001-",
            "a-rigidé", "a-rigidé-",
            "a$noimp b", "a noimp b",
            "wheel", "wheel",
            "protocol", "protocol",
            "a-col-b", "a-col-b");
    State library = Kit.library(folder);
    names.forEach((name, safe) ->
        assertThat(prepare(place(library, "cube", name, 0).document()).nodes().name(0))
            .isEqualTo(safe));
  }

  @Test
  void aPackedFileGoesOutWithNothingThatGodotLacks() {
    Path packed = folder.resolve("packed.glb");
    Path webp = folder.resolve("webp.glb");
    ExternalTool.gltfTransform()
        .run("webp", Scenes.export(level().document(), folder.resolve("plain.glb")), webp);
    ExternalTool.gltfpack().run("-i", webp, "-o", packed, "-cc", "-kn");
    assertThat(TestModels.json(packed).get("extensionsUsed").elements())
        .hasSizeGreaterThanOrEqualTo(4);
    Document document = Scenes.open(packed).document();
    Path file = write(document, folder.resolve("level.glb"));
    Validator.assertValid(file);
    assertThat(TestModels.json(file).get("extensionsUsed").exists()).isFalse();
    assertThat(World.of(Scenes.open(file).document()).bounds())
        .isEqualTo(World.of(document).bounds());
  }

  @Test
  void afterAnyEditsTheFileIsValidAndAlwaysTheSame() throws IOException {
    List<Path> files = new ArrayList<>();
    for (int seed = 0; seed < 15; seed++) {
      Document document = new RandomEdits(seed, folder).after(40);
      files.add(write(document, folder.resolve(seed + ".glb")));
      assertThat(write(document, folder.resolve("again.glb")))
          .hasSameBinaryContentAs(files.getLast());
    }
    Validator.assertValid(files.toArray(Path[]::new));
  }
}
