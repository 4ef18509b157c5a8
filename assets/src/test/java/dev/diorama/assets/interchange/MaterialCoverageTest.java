package dev.diorama.assets.interchange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.MaterialExtensions;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.obj.ObjWriter;
import dev.diorama.assets.usd.UsdzWriter;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each field of a material, each alpha mode and each vertex attribute arrives in OBJ and USDZ, or
 * is named as lost.
 */
class MaterialCoverageTest {
  /** Every map shows this one pixel. As a normal it is tilted 45 degrees. */
  private static final Pixels PIXEL =
      new Pixels(1, 1, new byte[] {(byte) 218, (byte) 128, (byte) 218, (byte) 153});

  /**
   * A field, the material that sets it, and what each format makes of it: a reader's input and its
   * value, with any map's pixel and factor multiplied, or else the words of the loss. Single
   * letters stand for what {@link #expanded} spells out.
   */
  private static final String MATERIALS =
      """
      baseColor           | P{'baseColorFactor':[0.2,0.4,0.6,1]}                  | Kd 0.2 0.4 0.6     | diffuseColor 0.2 0.4 0.6
      metallic            | P{'metallicFactor':0.3}                               | Pm 0.3             | metallic 0.3
      roughness           | P{'roughnessFactor':0.3}                              | Pr 0.3             | roughness 0.3
      emissive            | 'emissiveFactor':[0.2,0.4,0.6]                        | Ke 0.2 0.4 0.6     | emissiveColor 0.2 0.4 0.6
      emissiveStrength    | 'emissiveFactor':[1,0.5,0],X{'K_emissive_strength':{'emissiveStrength':4}} | Ke 4 2 0 | emissiveColor 4 2 0
      alphaMode           | 'alphaMode':'BLEND',P{'baseColorFactor':[1,1,1,0.3]}  | d 0.3              | opacity 0.3
      OPAQUE              | P{'baseColorFactor':[1,1,1,0.3],'baseColorTexture':T} | d 1                | opacity 1
      BLEND               | 'alphaMode':'BLEND',P{'baseColorFactor':[1,1,1,0.5],'baseColorTexture':T} | d 0.3 | opacity 0.3
      MASK                | 'alphaMode':'MASK',P{'baseColorFactor':[1,1,1,0.3]}   | d 0                | opacityThreshold 0.5
      MASK                | 'alphaMode':'MASK',P{'baseColorTexture':T}            | d 1                | opacity 0.6
      alphaCutoff         | 'alphaMode':'MASK','alphaCutoff':0.7,P{'baseColorTexture':T} | d 0         | opacityThreshold 0.7
      alphaCutoff         | 'alphaMode':'MASK','alphaCutoff':0,P{'baseColorTexture':T}   | d 1         | opacity 1
      doubleSided         | 'doubleSided':true                                    | lost double-sided  | doubleSided 1
      unlit               | P{'baseColorFactor':[0.2,0.4,0.6,1]},X{'K_unlit':{}}  | illum 0            | emissiveColor 0.2 0.4 0.6
      maps                | P{'baseColorTexture':T},'emissiveFactor':[1,1,1],'emissiveTexture':{'index':0,'texCoord':1} | lost UVs of their own | emissiveColor 0.70 0.22 0.70
      BASE_COLOR          | P{'baseColorFactor':[0.5,1,0,1],'baseColorTexture':T} | Kd 0.35 0.22 0     | diffuseColor 0.35 0.22 0
      METALLIC_ROUGHNESS  | P{'roughnessFactor':0.5,'metallicRoughnessTexture':T} | Pr 0.25            | roughness 0.25
      METALLIC_ROUGHNESS  | P{'metallicFactor':0.5,'metallicRoughnessTexture':T}  | Pm 0.43            | metallic 0.43
      NORMAL              | 'normalTexture':T                                     | Bump 0.71 0 0.71   | normal 0.71 0 0.71
      normalScale         | 'normalTexture':{'index':0,'scale':0.2}               | Bump 0.196 0 0.98  | normal 0.196 0 0.98
      OCCLUSION           | 'occlusionTexture':T                                  | Ka 0.855           | occlusion 0.855
      occlusionStrength   | 'occlusionTexture':{'index':0,'strength':0.25}        | Ka 0.964           | occlusion 0.964
      EMISSIVE            | 'emissiveFactor':[1,0.5,0],'emissiveTexture':T,X{'K_emissive_strength':{'emissiveStrength':2}} | Ke 1.4 0.22 0 | emissiveColor 1.4 0.22 0
      layers              | X{'K_iridescence':{}}                                 | lost iridescence   | lost iridescence
      ior                 | X{'K_ior':{'ior':1.33}}                               | Ni 1.33            | ior 1.33
      specular            | X{'K_specular':{'specularFactor':0.25}}               | Ks 0.125 0.125 0.125 | ior 1.222
      reflectance         | P{'metallicFactor':0},X{'K_specular':{'specularColorFactor':[2,1,0]}} | Ks 1 0.5 0 | specularColor 0.08 0.04 0
      reflectance         | X{'K_specular':{'specularColorFactor':[1,0,0]}}       | Ks 0.5 0 0         | lost specular colour
      SPECULAR            | X{'K_specular':{'specularTexture':T}}                 | lost specular maps | lost specular maps
      SPECULAR_COLOR      | P{'metallicFactor':0},X{'K_specular':{'specularColorFactor':[2,2,2],'specularColorTexture':T}} | Ks 0.70 0.22 0.70 | specularColor 0.056 0.017 0.056
      glossy              | X{'K_pbrSpecularGlossiness':{'glossinessFactor':0.5,'specularGlossinessTexture':T}} | Pr 0.7 | roughness 0.7
      transmission        | X{'K_transmission':{'transmissionFactor':0.5}}        | Tf 0.5 0.5 0.5     | opacity 0.6
      TRANSMISSION        | X{'K_transmission':{'transmissionTexture':T}}         | lost transmission maps | lost transmission maps
      sheen               | X{'K_sheen':{'sheenColorFactor':[0.3,0.3,0.3]}}       | Ps 0.3             | lost sheen
      sheenRoughness      | X{'K_sheen':{'sheenColorFactor':[1,1,1],'sheenRoughnessFactor':0.3}} | lost roughness of sheen | lost sheen
      SHEEN_COLOR         | X{'K_sheen':{'sheenColorTexture':T}}                  | lost sheen colour maps | lost sheen colour maps
      SHEEN_ROUGHNESS     | X{'K_sheen':{'sheenRoughnessTexture':T}}              | lost sheen roughness maps | lost sheen roughness maps
      coat                | X{'K_clearcoat':{'clearcoatFactor':0.3}}              | Pc 0.3             | clearcoat 0.3
      coatRoughness       | X{'K_clearcoat':{'clearcoatFactor':1,'clearcoatRoughnessFactor':0.3}} | Pcr 0.3 | clearcoatRoughness 0.3
      CLEARCOAT           | X{'K_clearcoat':{'clearcoatFactor':0.5,'clearcoatTexture':T}} | lost clearcoat maps | clearcoat 0.43
      CLEARCOAT_ROUGHNESS | X{'K_clearcoat':{'clearcoatFactor':1,'clearcoatRoughnessFactor':0.5,'clearcoatRoughnessTexture':T}} | lost clearcoat roughness maps | clearcoatRoughness 0.25
      CLEARCOAT_NORMAL    | X{'K_clearcoat':{'clearcoatNormalTexture':T}}         | lost clearcoat normal maps | lost clearcoat normal maps
      coatNormalScale     | X{'K_clearcoat':{'clearcoatNormalTexture':{'index':0,'scale':2}}} | lost clearcoat normal maps | lost clearcoat normal maps
      """;

  /**
   * Prints each mesh's primvars and its surface's inputs, with a texture's first pixel scaled and
   * biased.
   */
  private static final String OPEN_USD =
      """
      import io, sys
      from PIL import Image
      from pxr import Ar, Usd, UsdGeom, UsdShade
      def evaluate(port, mesh):
          if not (found := port.GetConnectedSources()[0]): return port.Get()
          get = lambda name: UsdShade.Shader(found[0].source.GetPrim()).GetInput(name)
          if get('varname'): return UsdGeom.PrimvarsAPI(mesh).GetPrimvar(get('varname').Get()).Get()[0]
          file = Ar.GetResolver().OpenAsset(Ar.ResolvedPath(get('file').Get().resolvedPath))
          rgba = [n / 255 for n in Image.open(io.BytesIO(bytes(file.GetBuffer()))).convert('RGBA').getpixel((0, 0))]
          if get('sourceColorSpace').Get() == 'sRGB': rgba[:3] = [((n + 0.055) / 1.055) ** 2.4 for n in rgba[:3]]
          bias = get('bias').Get() if get('bias') else [0] * 4
          return [rgba[i] * get('scale').Get()[i] + bias[i] for i in map('rgba'.index, found[0].sourceName)]
      def show(node, name, value): print(node, name, *(value if hasattr(value, '__len__') else [float(value)]))
      stage = Usd.Stage.Open(sys.argv[1])
      for prim in stage.Traverse(Usd.TraverseInstanceProxies()):
          if mesh := UsdGeom.Mesh(prim):
              node = prim.GetParent().GetName()
              show(node, 'doubleSided', mesh.GetDoubleSidedAttr().Get())
              if normals := mesh.GetNormalsAttr().Get(): show(node, 'normals', normals[0])
              for primvar in UsdGeom.PrimvarsAPI(mesh).GetPrimvarsWithValues():
                  size, values = primvar.GetElementSize(), primvar.Get()
                  show(node, primvar.GetPrimvarName(), values[:size] if size > 1 else values[0])
              surface = UsdShade.MaterialBindingAPI(prim).ComputeBoundMaterial()[0].ComputeSurfaceSource()[0]
              for port in surface.GetInputs(): show(node, port.GetBaseName(), evaluate(port, mesh))
      """;

  private static final String BLENDER =
      """
      import bpy, sys
      bpy.data.batch_remove(bpy.data.materials)
      bpy.ops.wm.obj_import(filepath=sys.argv[-1])
      for material in bpy.data.materials:
          for port in material.node_tree.nodes['Principled BSDF'].inputs:
              value = port.default_value
              if port.links:
                  node = port.links[0].from_node
                  bends = node.type == 'NORMAL_MAP'
                  image = (node.inputs['Color'].links[0].from_node if bends else node).image
                  value = image.pixels[:3]
                  if bends: value = [(2 * n - 1) * node.inputs['Strength'].default_value for n in value]
                  elif port.type == 'RGBA': value = [((n + 0.055) / 1.055) ** 2.4 for n in value]
              print(material.name, port.name.replace(' ', ''), *(value[:3] if hasattr(value, '__len__') else [value]))
      """;

  private record FieldCase(String field, String material, String obj, String usd) {}

  private static final List<FieldCase> CASES =
      MATERIALS
          .lines()
          .map(line -> line.split("\\s*\\|\\s*", -1))
          .map(cells -> new FieldCase(cells[0], expanded(cells[1]), cells[2], cells[3]))
          .toList();

  @TempDir Path folder;

  private static String expanded(String material) {
    return material
        .replace("P{", "'pbrMetallicRoughness':{")
        .replace("X{", "'extensions':{")
        .replace("'K_", "'KHR_materials_")
        .replace(":T", ":{'index':0}");
  }

  /** A triangle on each of the nodes n0, n1 and so on, each with a material of its name. */
  private Model model(List<String> materials, Function<Sketch, String> attributes) {
    Sketch sketch = new Sketch();
    String shape =
        "'attributes':{'POSITION':%d,%s}"
            .formatted(sketch.floats(3, 0, 0, 0, 1, 0, 0, 0, 1, 0), attributes.apply(sketch));
    int count = materials.size();
    return Sketch.read(
        sketch.write(
            folder.resolve("in.gltf"),
            "'images':[{'uri':'%s'}],'textures':[{'source':0}],'materials':%s,'meshes':%s,'nodes':%s"
                .formatted(
                    Sketch.dataUri("image/png", Images.encodePng(PIXEL)),
                    Sketch.each(count, i -> "{'name':'n%d',%s}".formatted(i, materials.get(i))),
                    Sketch.each(
                        count, i -> "{'primitives':[{%s,'material':%d}]}".formatted(shape, i)),
                    Sketch.each(count, i -> "{'name':'n%d','mesh':%d}".formatted(i, i)))));
  }

  private Model model(List<String> materials) {
    return model(materials, sketch -> "'TEXCOORD_0':" + sketch.floats(2, 0, 0, 1, 0, 0, 1));
  }

  private Model everyCase() {
    return model(CASES.stream().map(FieldCase::material).toList());
  }

  private Path obj(Model model) {
    ObjWriter.write(model, folder.resolve("out.obj"), Progress.NONE);
    return folder.resolve("out.obj");
  }

  private String usdValues(Model model) {
    Path usdz = folder.resolve("out.usdz");
    UsdzWriter.write(model, usdz, Progress.NONE);
    assertThat(ExternalTool.usdchecker().run("--arkit", "--strict", usdz))
        .contains("Success")
        .doesNotContainIgnoringCase("warning");
    return ExternalTool.python(OPEN_USD).run(usdz);
  }

  private List<String> mtl(Model model) throws IOException {
    return Files.readAllLines(
        folder.resolve(Files.readAllLines(obj(model)).get(1).substring("mtllib ".length())));
  }

  /** As the other readers print them, by the format's rule that a map multiplies its factor. */
  private String mtlValues(Model model) throws IOException {
    Map<String, double[]> values = new HashMap<>();
    String material = "";
    for (String line : mtl(model)) {
      String[] words = line.split(" ", -1);
      if (words[0].equals("newmtl")) {
        material = words[1];
      } else if (line.endsWith(".png")) {
        String key = words[0].replace("map_", "");
        byte[] rgba = Images.decode(Blob.read(folder.resolve(words[words.length - 1]))).rgba();
        DoubleUnaryOperator decode =
            key.matches("K[des]") ? Rgba::toLinear : key.equals("Bump") ? n -> 2 * n - 1 : n -> n;
        values.merge(
            material + " " + key,
            IntStream.range(0, 3).mapToDouble(i -> (rgba[i] & 255) / 255.0).map(decode).toArray(),
            MaterialCoverageTest::product);
      } else if (words.length > 1 && !words[0].equals("#")) {
        values.merge(material + " " + words[0], numbers(words, 1), MaterialCoverageTest::product);
      }
      values.putIfAbsent(material + " d", new double[] {1});
    }
    return values.entrySet().stream()
        .map(value ->
            value.getKey()
                + DoubleStream.of(value.getValue())
                    .mapToObj(n -> " " + n)
                    .collect(Collectors.joining()))
        .collect(Collectors.joining("\n"));
  }

  private static double[] product(double[] a, double[] b) {
    return IntStream.range(0, Math.min(a.length, b.length)).mapToDouble(i -> a[i] * b[i]).toArray();
  }

  private static double[] numbers(String[] words, int from) {
    return Stream.of(words).skip(from).mapToDouble(Double::parseDouble).toArray();
  }

  private static void assertHas(String output, int node, String expected) {
    String[] words = expected.split(" ", -1);
    String start = "n" + node + " " + words[0] + " ";
    String line =
        output
            .lines()
            .filter(each -> each.startsWith(start))
            .findFirst()
            .orElseGet(() -> fail("No %s", start));
    double[] wanted = numbers(words, 1);
    assertThat(Arrays.copyOf(numbers(line.split(" ", -1), 2), wanted.length))
        .as(line)
        .containsExactly(wanted, within(0.01));
  }

  private void assertEachArrivesOrIsNamed(
      String output, Function<FieldCase, String> expected, Function<Model, List<String>> losses) {
    for (int i = 0; i < CASES.size(); i++) {
      String wanted = expected.apply(CASES.get(i));
      if (wanted.startsWith("lost ")) {
        assertThat(losses.apply(model(List.of(CASES.get(i).material()))))
            .anyMatch(loss -> loss.contains(wanted.substring(5)));
      } else {
        assertHas(output, i, wanted);
      }
    }
  }

  @Test
  void everyFieldMapAndAlphaModeArrivesOrIsNamedAsLost() throws IOException {
    assertThat(CASES)
        .map(FieldCase::field)
        .containsAll(
            Stream.of(Material.class, MaterialExtensions.class)
                .flatMap(type -> Stream.of(type.getRecordComponents()))
                .map(RecordComponent::getName)
                .toList())
        .containsAll(
            Stream.concat(
                    Stream.of(Material.Channel.values()), Stream.of(Material.AlphaMode.values()))
                .map(Object::toString)
                .toList());
    assertEachArrivesOrIsNamed(mtlValues(everyCase()), FieldCase::obj, ObjWriter::losses);
    assertEachArrivesOrIsNamed(usdValues(everyCase()), FieldCase::usd, UsdzWriter::losses);
  }

  @Test
  void blenderFindsTheObjsColoursAndMaps() {
    Map<String, String> inputs =
        Map.of(
            "Kd",
            "BaseColor",
            "Bump",
            "Normal",
            "Pr",
            "Roughness",
            "Pm",
            "Metallic",
            "d",
            "Alpha",
            "Ni",
            "IOR");
    String output =
        ExternalTool.onPath(
                "blender",
                "--background",
                "--python-exit-code",
                "1",
                "--python-expr",
                BLENDER,
                "--")
            .run(obj(everyCase()));
    for (int i = 0; i < CASES.size(); i++) {
      String[] expected = CASES.get(i).obj().split(" ", 2);
      if (inputs.containsKey(expected[0])) {
        assertHas(output, i, inputs.get(expected[0]) + " " + expected[1]);
      }
    }
  }

  @Test
  void everyVertexAttributeArrivesOrIsNamedAsLost() throws IOException {
    Model model =
        model(
            List.of("'alphaMode':'BLEND'"),
            sketch -> {
              int pairs = sketch.floats(2, 0.25, 0.125, 0, 0, 0, 0);
              int quads = sketch.floats(4, 1, 0, 0, 0.5, 0, 0, 0, 0, 0, 0, 0, 0);
              return "'NORMAL':%d,'TEXCOORD_0':%d,'TEXCOORD_1':%2$d,'TEXCOORD_2':%2$d,'TANGENT':%d,'COLOR_0':%3$d,'COLOR_1':%3$d,'_HEAT':%2$d"
                  .formatted(sketch.floats(3, 0, 0.6, 0.8, 0, 0, 1, 0, 0, 1), pairs, quads);
            });
    String usd = usdValues(model);
    Stream.of(
            "normals 0 0.6 0.8",
            "st 0.25 0.875",
            "st1 0.25 0.875",
            "st2 0.25 0.875",
            "TANGENT 1 0 0 0.5",
            "diffuseColor 1 0 0",
            "opacity 0.5",
            "COLOR_1 1 0 0 0.5",
            "_HEAT 0.25 0.125")
        .forEach(value -> assertHas(usd, 0, value));
    assertThat(UsdzWriter.losses(model)).isEmpty();
    assertThat(Files.readString(obj(model)))
        .contains("v 0 0 0 1 0 0\n", "vn 0 0.6 0.8\n", "vt 0.25 0.875\n");
    assertThat(ObjWriter.losses(model))
        .containsExactly(
            "the vertex data COLOR_1 and TANGENT and TEXCOORD_1 and TEXCOORD_2 and _HEAT",
            "vertex alpha");
  }

  @Test
  void aMapThatIsTiledOtherwiseThanTheColourGetsItsOwnScaleAndOffset() throws IOException {
    String tiled =
        "{'index':0,'extensions':{'KHR_texture_transform':{'scale':[%d,4],'offset':[0.5,0]}}}";
    Model model =
        model(
            List.of(
                expanded("P{'baseColorTexture':%s},'normalTexture':%s")
                    .formatted(tiled.formatted(2), tiled.formatted(8))));
    assertThat(mtl(model)).anyMatch(line -> line.startsWith("norm -s 4.0 1.0 1 -o -1.5 0.0 0 "));
    assertThat(ObjWriter.losses(model)).isEmpty();
  }
}
