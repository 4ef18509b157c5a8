package dev.diorama.editor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.Validator;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.material.Rgba;
import dev.diorama.editor.export.godot.GodotProject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.joml.Vector3f;
import org.joml.Vector4f;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Real Godot and the renderer draw a chart with one case in each cell, and the cells are compared.
 */
class GodotPictureTest {
  private static final int COLUMNS = 8;
  private static final int ROWS = 7;
  private static final int CELL = 64;
  private static final double SKY = 0.25;

  /** The two renderers' shading differs by up to 7 of 255 for the same material. */
  private static final double SAME = 8;

  private static final String MATT = "'metallicFactor':0";

  /** How far the pictures of a cell may differ, as a mean over its channels, of 255. */
  private record Case(String name, int cell, double tolerance) {}

  @TempDir Path folder;
  private final Sketch sketch = new Sketch();
  private final List<Case> cases = new ArrayList<>();
  private final List<String> images = new ArrayList<>();
  private final List<String> samplers = new ArrayList<>();
  private final List<String> textures = new ArrayList<>();
  private final List<String> materials = new ArrayList<>();
  private final List<String> meshes = new ArrayList<>();
  private final List<String> nodes = new ArrayList<>();
  private final List<String> lights = new ArrayList<>();

  private final int corners = sketch.floats(3, 0, 0, 0, 0.9, 0, 0, 0.9, 0.9, 0, 0, 0.9, 0);
  private final int normals = sketch.floats(3, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1);
  private final int unit = sketch.floats(2, 0, 1, 1, 1, 1, 0, 0, 0);
  private final int tiled = sketch.floats(2, -1, 2, 2, 2, 2, -1, -1, -1);
  private final int indices = sketch.indices(0, 1, 2, 0, 2, 3);

  private final int colours =
      image((u, v) -> new Vector4f(0.2f + 0.7f * u, 0.2f + 0.7f * v, u + v < 0.6 ? 0.9f : 0.2f, 1));
  private final int fading = image((u, v) -> new Vector4f(u, 0.6f, v, u));
  private final int bumps =
      image((u, v) ->
          new Vector4f(
              new Vector3f(2 * u - 1, v - 0.2f, 1).normalize().mul(0.5f).add(0.5f, 0.5f, 0.5f), 1));

  private int image(BiFunction<Float, Float, Vector4f> texels) {
    Pixels pixels = new Pixels(16, 16, new byte[4 * 256]);
    for (int i = 0; i < pixels.rgba().length; i++) {
      pixels.rgba()[i] =
          (byte)
              Math.round(
                  255 * texels.apply(i / 4 % 16 / 15f, Math.floorDiv(i, 64) / 15f).get(i % 4));
    }
    images.add("{'uri':'%s'}".formatted(Sketch.dataUri("image/png", Images.encodePng(pixels))));
    return images.size() - 1;
  }

  private String map(int image, String sampler, String more) {
    samplers.add("{%s}".formatted(sampler));
    textures.add("{'source':%d,'sampler':%d}".formatted(image, samplers.size() - 1));
    return "{'index':%d%s}".formatted(textures.size() - 1, more.isEmpty() ? "" : "," + more);
  }

  private String map(int image) {
    return map(image, "", "");
  }

  private static String transform(String members) {
    return "'extensions':{'KHR_texture_transform':{%s}}".formatted(members);
  }

  private String painted(String map) {
    return "'pbrMetallicRoughness':{%s,'baseColorTexture':%s}".formatted(MATT, map);
  }

  private static String plain(double red, double green, double blue) {
    return "'pbrMetallicRoughness':{%s,'baseColorFactor':[%s,%s,%s,1]}"
        .formatted(MATT, red, green, blue);
  }

  private int material(String members) {
    materials.add("{%s}".formatted(members));
    return materials.size() - 1;
  }

  private String quad(int uvs, int secondUvs, String material) {
    return "'primitives':[{'attributes':{'POSITION':%d,'NORMAL':%d,'TEXCOORD_0':%d,'TEXCOORD_1':%d},'indices':%d,'material':%d}]"
        .formatted(corners, normals, uvs, secondUvs, indices, material(material));
  }

  /** Adds a node to the newest cell. */
  private void node(double x, double y, double z, String members) {
    int cell = cases.size() - 1;
    nodes.add(
        "{'translation':[%s,%s,%s],%s}"
            .formatted(
                cell % COLUMNS + x, ROWS - 1 - Math.floorDiv(cell, COLUMNS) + y, z, members));
  }

  private String mesh(String members) {
    meshes.add("{%s}".formatted(members));
    return "'mesh':" + (meshes.size() - 1);
  }

  private void shape(String name, double tolerance, String mesh, String more) {
    cases.add(new Case(name, cases.size(), tolerance));
    node(0.05, 0.05, 0, mesh(mesh) + more);
  }

  private void surface(String name, int uvs, String material) {
    shape(name, SAME, quad(uvs, unit, material), "");
  }

  private void glass(String name, String material) {
    shape(name, 14, quad(unit, unit, material), "");
    node(0.05, 0.05, -0.5, mesh(quad(tiled, unit, painted(map(colours)))));
  }

  private String light(String members) {
    lights.add("{%s}".formatted(members));
    return "'extensions':{'KHR_lights_punctual':{'light':%d}}".formatted(lights.size() - 1);
  }

  private void addMaps() {
    String mirror = "'wrapS':33648,'wrapT':33648";
    surface("repeat", tiled, painted(map(colours)));
    surface("clamp", tiled, painted(map(colours, "'wrapS':33071,'wrapT':33071", "")));
    surface("mirror", tiled, painted(map(colours, mirror, "")));
    surface("mirror in one tile", unit, painted(map(colours, mirror, "")));
    surface("mirror U", tiled, painted(map(colours, "'wrapS':33648", "")));
    surface("clamp U", tiled, painted(map(colours, "'wrapS':33071", "")));
    surface("clamp V, mirror U", tiled, painted(map(colours, "'wrapS':33648,'wrapT':33071", "")));
    surface(
        "nearest",
        unit,
        painted(
            map(colours, "'magFilter':9728", transform("'scale':[0.25,0.25],'offset':[0.2,0.2]"))));
    surface(
        "offset and scale",
        unit,
        painted(map(colours, "", transform("'scale':[2,-3],'offset':[0.3,0.1]"))));
    surface(
        "rotation",
        unit,
        painted(
            map(colours, mirror, transform("'scale':[2,3],'offset':[0.3,0.1],'rotation':0.5"))));
    surface("second UVs", tiled, painted(map(colours, "", "'texCoord':1")));
    String glow = "'emissiveFactor':[0.3,0.3,0.3],'emissiveTexture':";
    surface(
        "no colour map",
        unit,
        plain(0, 0, 0) + "," + glow + map(colours, mirror, transform("'scale':[3,2]")));
    surface(
        "maps tiled apart",
        unit,
        painted(map(colours)) + "," + glow + map(fading, "", transform("'scale':[3,2]")));
    surface(
        "maps rotated apart",
        tiled,
        painted(map(colours)) + "," + glow + map(fading, mirror, transform("'rotation':0.4")));
    surface(
        "maps wrapped apart", tiled, painted(map(colours)) + "," + glow + map(fading, mirror, ""));
    surface(
        "maps on two UV sets",
        tiled,
        painted(map(colours)) + ",'occlusionTexture':" + map(fading, "", "'texCoord':1"));
  }

  private void addMaterials() {
    String grey = plain(0.5, 0.5, 0.5);
    // Godot shades rough metal brighter than the renderer does. As plastic it would be brighter
    // still.
    shape("default metal", 42, quad(unit, unit, ""), "");
    surface(
        "metallic-roughness map",
        unit,
        "'pbrMetallicRoughness':{'baseColorFactor':[0.8,0.5,0.2,1],'metallicRoughnessTexture':%s}"
            .formatted(map(fading)));
    surface("normal map", unit, grey + ",'normalTexture':" + map(bumps));
    surface("weak normal map", unit, grey + ",'normalTexture':" + map(bumps, "", "'scale':0.3"));
    surface(
        "inverted normal map", unit, grey + ",'normalTexture':" + map(bumps, "", "'scale':-1.5"));
    surface(
        "rotated normal map",
        unit,
        grey
            + ",'normalTexture':"
            + map(bumps, "'wrapS':33648,'wrapT':33648", transform("'rotation':2,'scale':[-1,1]")));
    surface(
        "weak occlusion", unit, grey + ",'occlusionTexture':" + map(fading, "", "'strength':0.3"));
    surface("emissive map with no factor", unit, grey + ",'emissiveTexture':" + map(colours));
    surface(
        "emissive tint",
        unit,
        plain(0, 0, 0)
            + ",'emissiveFactor':[0.1,0.3,0.05],'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':2}},'emissiveTexture':"
            + map(colours));
    surface("unlit", unit, plain(0.2, 0.5, 0.3) + ",'extensions':{'KHR_materials_unlit':{}}");
    surface("mask", unit, painted(map(fading)) + ",'alphaMode':'MASK','alphaCutoff':0.3");
    surface("blend", unit, painted(map(fading)) + ",'alphaMode':'BLEND'");
    String glossy =
        "'extensions':{'KHR_materials_pbrSpecularGlossiness':{'glossinessFactor':0.4,%s}}";
    shape(
        "glossy gold",
        10,
        quad(
            unit,
            unit,
            glossy.formatted("'diffuseFactor':[0,0,0,1],'specularFactor':[0.9,0.6,0.2]")),
        "");
    surface(
        "glossy paint",
        unit,
        glossy.formatted("'specularFactor':[0.04,0.04,0.04],'diffuseTexture':" + map(colours)));
    shape(
        "glossy maps",
        12,
        quad(
            unit,
            unit,
            glossy.formatted(
                "'diffuseFactor':[0.1,0.1,0.1,1],'specularGlossinessTexture':" + map(colours))),
        "");
    shape(
        "high index of refraction",
        17,
        quad(unit, unit, plain(0.1, 0.02, 0.02) + ",'extensions':{'KHR_materials_ior':{'ior':3}}"),
        "");
    String clear =
        "'pbrMetallicRoughness':{'metallicFactor':0,'roughnessFactor':0.1%s},'extensions':{'KHR_materials_transmission':{%s}}";
    glass("glass", clear.formatted("", "'transmissionFactor':1"));
    glass(
        "half glass",
        clear.formatted(",'baseColorFactor':[0.8,0.8,0.8,1]", "'transmissionFactor':0.5"));
    glass(
        "tinted glass",
        clear.formatted(",'baseColorFactor':[0.6,0.8,0.7,1]", "'transmissionFactor':1"));
    glass(
        "mapped glass",
        clear.formatted("", "'transmissionFactor':1,'transmissionTexture':" + map(fading)));
  }

  private void addShapes() {
    int blue = material(plain(0.2, 0.3, 0.7));
    int bent = sketch.floats(3, 0, 0, 0, 0.9, 0, 0.5, 0.9, 0.9, 0, 0, 0.9, 0.3);
    String modes = "'primitives':[{'attributes':{'POSITION':%d},'mode':%d,'material':%d%s}]";
    shape("fan", SAME, modes.formatted(bent, 6, blue, ""), "");
    shape(
        "strip",
        SAME,
        modes.formatted(bent, 5, blue, ",'indices':" + sketch.indices(0, 1, 3, 2)),
        "");
    int inset = sketch.floats(3, 0.1, 0.1, 0, 0.8, 0.2, 0, 0.7, 0.8, 0, 0.2, 0.7, 0);
    int white = material(plain(0.7, 0.7, 0.7));
    for (int mode = 0; mode < 4; mode++) {
      shape("mode " + mode, 0.8, modes.formatted(inset, mode, white, ""), "");
    }
    shape(
        "no material, and a primitive with no positions",
        20,
        "'primitives':[{'attributes':{'TEXCOORD_0':%d}},{'attributes':{'POSITION':%d,'COLOR_0':%d},'mode':6}]"
            .formatted(unit, corners, bent),
        "");
    String morphing =
        modes.formatted(
                corners,
                6,
                blue,
                ",'targets':[{'POSITION':%d}]"
                    .formatted(sketch.floats(3, 0, 0, 0, -0.6, 0, 0.4, -0.6, 0, 0.4, 0, 0, 0)))
            + ",'weights':[0.5]";
    shape("a mesh's morph weights", SAME, morphing, "");
    shape("a node's morph weights", SAME, morphing, ",'weights':[1]");
    String twoSided =
        quad(
            unit, unit, plain(0.5, 0.5, 0.5) + ",'doubleSided':true,'normalTexture':" + map(bumps));
    shape("mirrored, from behind", SAME, twoSided, ",'scale':[1,1,-1]");
    cases.add(new Case("mirrored", cases.size(), SAME));
    node(0.95, 0.05, 0, mesh(twoSided) + ",'scale':[-1,1,1]");
    shape(
        "300 surfaces",
        SAME,
        "'primitives':[%s{'attributes':{'POSITION':%d},'mode':6,'material':%d}]"
            .formatted(
                "{'attributes':{'POSITION':%d},'material':0},"
                    .formatted(sketch.floats(3, 0, 0, -1, 0.1, 0, -1, 0, 0.1, -1))
                    .repeat(299),
                corners,
                blue),
        "");
  }

  private void addLights() {
    String wall = plain(0.3, 0.3, 0.3);
    String spot =
        "'type':'spot','intensity':1,'range':3,'spot':{'innerConeAngle':%s,'outerConeAngle':0.5}";
    for (String light :
        List.of(
            "'type':'point','intensity':0.1,'range':0.55,'color':[1,0.5,0.2]",
            spot.formatted(0),
            spot.formatted(0.25),
            spot.formatted(0.48))) {
      shape(light, SAME, quad(unit, unit, wall), "");
      node(0.5, 0.5, light.contains("spot") ? 0.7 : 0.2, light(light));
    }
    nodes.add(
        "{'rotation':[-0.27,0.27,0,0.9242294],%s}"
            .formatted(light("'type':'directional','intensity':1.2")));
  }

  private Path chart() {
    addMaps();
    addMaterials();
    addShapes();
    addLights();
    nodes.add(
        "{'name':'eye','camera':0,'translation':[%s,%s,5]}".formatted(COLUMNS / 2.0, ROWS / 2.0));
    return sketch.write(
        folder.resolve("chart.gltf"),
"""
'cameras':[{'type':'orthographic','orthographic':{'xmag':%s,'ymag':%s,'znear':1,'zfar':10}}],
'images':%s,'samplers':%s,'textures':%s,'materials':%s,'meshes':%s,'nodes':%s,
'extensions':{'KHR_lights_punctual':{'lights':%s}}
"""
            .formatted(
                COLUMNS / 2.0,
                ROWS / 2.0,
                images,
                samplers,
                textures,
                materials,
                meshes,
                nodes,
                lights));
  }

  @Test
  @Tag("slow")
  void everyMaterialModeAndLightLooksInGodotAsItDoesHere() throws IOException {
    Path chart = chart();
    // Eight texels of a quarter: 128 / 256 times 2 to the power of -1.
    Path sky =
        Files.writeString(
            folder.resolve("sky.hdr"),
            "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n" + "\200\200\200\177".repeat(8),
            StandardCharsets.ISO_8859_1);
    Path png = folder.resolve("chart.png");
    Path game = Files.createDirectory(folder.resolve("game"));
    CapturedRun terminal = new CapturedRun();
    assertThat(
            terminal.run(
                "render",
                chart,
                "-o",
                png,
                "--camera",
                "eye",
                "--environment",
                sky,
                "--samples",
                1,
                "--shadows",
                "off",
                "--size",
                COLUMNS * CELL + "x" + ROWS * CELL))
        .isZero();
    assertThat(terminal.run("export", chart, "--preset", "godot", "-o", game.resolve("chart.glb")))
        .isZero();
    assertThat(terminal.err().toString()).doesNotContain("Godot");
    Validator.assertValid(game.resolve("chart.glb"));

    Pixels ours = Images.decode(Blob.read(png));
    Pixels godots =
        GodotProject.importing(game).draw("chart.glb", COLUMNS * CELL, ROWS * CELL, SKY);

    SoftAssertions.assertSoftly(softly ->
        cases.forEach(each ->
            softly
                .assertThat(difference(ours, godots, each.cell()))
                .as(each.name())
                .isLessThan(each.tolerance())));
  }

  private static double difference(Pixels ours, Pixels godots, int cell) {
    double sum = 0;
    for (int i = 0; i < CELL * CELL; i++) {
      int at =
          4
              * ((cell / COLUMNS * CELL + i / CELL) * ours.width()
                  + cell % COLUMNS * CELL
                  + i % CELL);
      double[] light =
          IntStream.range(0, 3)
              .mapToDouble(part -> Rgba.toLinear((godots.rgba()[at + part] & 255) / 255.0))
              .toArray();
      // All that the renderer's tone mapping does below its highlights is to take off this much.
      double least = Arrays.stream(light).min().orElseThrow();
      double offset = least < 0.08 ? least - 6.25 * least * least : 0.04;
      for (int part = 0; part < 3; part++) {
        sum += Math.abs(255 * Rgba.toSrgb(light[part] - offset) - (ours.rgba()[at + part] & 255));
      }
    }
    return sum / (3 * CELL * CELL);
  }
}
