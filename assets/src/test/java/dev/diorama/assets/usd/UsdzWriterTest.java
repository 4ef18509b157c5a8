package dev.diorama.assets.usd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.Triangles;
import dev.diorama.assets.model.Model;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UsdzWriterTest {
  /** Prints the triangles, following each bound material's network to its texture coordinates. */
  private static final String OPEN_USD =
      """
      import math, sys
      from pxr import Ar, Gf, Usd, UsdGeom, UsdShade
      def source(shader, name):
          found = shader.GetInput(name).GetConnectedSources()[0]
          return UsdShade.Shader(found[0].source.GetPrim()) if found else None
      def coordinates(shader, mesh, vertex):
          if shader.GetShaderId() == 'UsdPrimvarReader_float2':
              return UsdGeom.PrimvarsAPI(mesh).GetPrimvar(shader.GetInput('varname').Get()).Get()[vertex]
          s, t = Gf.CompMult(coordinates(source(shader, 'in'), mesh, vertex), shader.GetInput('scale').Get())
          turn, (ds, dt) = math.radians(shader.GetInput('rotation').Get()), shader.GetInput('translation').Get()
          return s * math.cos(turn) - t * math.sin(turn) + ds, s * math.sin(turn) + t * math.cos(turn) + dt
      stage = Usd.Stage.Open(sys.argv[1])
      places = UsdGeom.XformCache()
      print('prototypes', len(stage.GetPrototypes()))
      for prim in stage.Traverse(Usd.TraverseInstanceProxies()):
          if prim.GetDisplayName(): print('called', prim.GetDisplayName().encode().hex())
          if not (mesh := UsdGeom.Mesh(prim)): continue
          assert prim.IsInstanceProxy()
          world = places.GetLocalToWorldTransform(prim)
          surface = UsdShade.MaterialBindingAPI(prim).ComputeBoundMaterial()[0].ComputeSurfaceSource()[0]
          if texture := source(surface, 'diffuseColor'):
              image = Ar.GetResolver().OpenAsset(Ar.ResolvedPath(texture.GetInput('file').Get().resolvedPath))
              print('image', bytes(image.GetBuffer()).hex())
          else:
              print('colour', surface.GetInput('diffuseColor').Get(), mesh.GetDoubleSidedAttr().Get())
          points, indices = mesh.GetPointsAttr().Get(), list(mesh.GetFaceVertexIndicesAttr().Get())
          for first in range(0, len(indices), 3):
              numbers = []
              for vertex in indices[first:first + 3][::-1 if world.GetDeterminant() < 0 else 1]:
                  s, t = coordinates(source(texture, 'st'), mesh, vertex) if texture else (0, 1)
                  numbers += [*world.Transform(Gf.Vec3d(points[vertex])), s, 1 - t]
              print('triangle', *numbers)
      """;

  @TempDir Path folder;

  private Path export(Model model) {
    Path usdz = folder.resolve("out.usdz");
    UsdzWriter.write(model, usdz, Progress.NONE);
    return usdz;
  }

  private static void assertAppleAccepts(Path usdz) {
    assertThat(ExternalTool.usdchecker().run("--arkit", "--strict", usdz))
        .contains("Success")
        .doesNotContainIgnoringCase("warning");
  }

  @Test
  void openUsdFindsEveryTriangleInstancedWithItsTextureAndName() {
    Model model = Sketch.read(Sketch.courtyard(folder));
    Path usdz = export(model);
    assertAppleAccepts(usdz);
    String output = ExternalTool.python(OPEN_USD).run(usdz);
    Triangles.parse(output).assertSameAs(Triangles.of(model), 1e-4);
    assertThat(output.lines())
        .contains(
            "prototypes 3",
            "called " + HexFormat.of().formatHex(Sketch.AWKWARD.getBytes(UTF_8)),
            "image " + HexFormat.of().formatHex(model.image(0).bytes().toArray()),
            "colour (0.5, 0.25, 1) False",
            "colour (1, 1, 1) True");
    assertThat(UsdzWriter.losses(model)).isEmpty();
  }

  @Test
  void threeJsFindsEveryTriangleWithItsTexture() {
    Model model = Sketch.read(Sketch.courtyard(folder));
    String output =
        ExternalTool.node(
                Triangles.THREE_PRINTER
                    + """
                    import { readFileSync } from 'node:fs';
                    import { USDLoader } from 'three/addons/loaders/USDLoader.js';
                    THREE.ImageLoader.prototype.load = (url, loaded) => { const image = {}; setTimeout(() => loaded(image)); return image; };
                    // The loader turns UVs the other way from USD's specification, so its numbers are applied here.
                    THREE.Texture.prototype.updateMatrix = function () {
                      this.matrix.makeScale(...this.repeat).premultiply(new THREE.Matrix3().makeRotation(this.rotation));
                      this.matrix.premultiply(new THREE.Matrix3().makeTranslation(this.offset));
                    };
                    const scene = new USDLoader().parse(new Uint8Array(readFileSync(process.argv[1])).buffer);
                    setTimeout(() => print(scene), 10);
                    """)
            .run(export(model));
    Triangles.parse(output).assertSameAs(Triangles.of(model), 1e-4);
  }

  @Test
  void everyKindOfMapAndVertexColoursPassApplesChecks() {
    Sketch sketch = new Sketch();
    int corners = sketch.floats(3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    Blob tga = Blob.of(HexFormat.of().parseHex("000002000000000000000000010001001800ff8080"));
    String members =
        """
        'images':[{'uri':'%s'}],'textures':[{'source':0}],
        'materials':[{'alphaMode':'BLEND','emissiveTexture':{'index':0},'occlusionTexture':{'index':0},'normalTexture':{'index':0},
          'pbrMetallicRoughness':{'baseColorTexture':{'index':0},'metallicRoughnessTexture':{'index':0}}}],
        'meshes':[{'primitives':[{%s,'material':0},{'attributes':{'POSITION':%3$d,'COLOR_0':%3$d}},
          {'attributes':{'POSITION':%3$d},'mode':0}]}],'nodes':[{'mesh':0}]
        """
            .formatted(Sketch.dataUri("image/x-tga", tga), sketch.sheet(1), corners);
    Model model = Sketch.read(sketch.write(folder.resolve("maps.gltf"), members));
    assertAppleAccepts(export(model));
    assertThat(UsdzWriter.losses(model)).containsExactly("points and lines");
  }

  @Test
  void aDeepHierarchyIsFlattenedWithEverythingInItsPlace() {
    Model model = Sketch.read(Sketch.chain(folder, 200));
    Triangles.parse(ExternalTool.python(OPEN_USD).run(export(model)))
        .assertSameAs(Triangles.of(model), 1e-4);
    assertThat(UsdzWriter.losses(model)).containsExactly("the hierarchy below 64 levels");
  }

  @Test
  void aHundredThousandLevelsAreWritten() throws IOException {
    try (ZipFile zip = new ZipFile(export(Sketch.read(Sketch.chain(folder, 100_000))).toFile())) {
      String layer =
          new String(zip.getInputStream(zip.getEntry("scene.usda")).readAllBytes(), UTF_8);
      assertThat(layer.contains("(" + (100_001 - UsdHierarchy.MAX_DEPTH) + ", 0, 0, 1)")).isTrue();
    }
  }

  @Test
  void camerasKeepTheirPlacesAndLenses() {
    Path file =
        new Sketch()
            .write(
                folder.resolve("cameras.gltf"),
                """
                'cameras':[{'type':'perspective','perspective':{'yfov':1,'aspectRatio':2,'znear':0.5}},
                  {'type':'orthographic','orthographic':{'xmag':3,'ymag':2,'znear':0.25,'zfar':9}}],
                'nodes':[{'camera':0,'translation':[1,2,3]},{'camera':1}]
                """);
    Path usdz = export(Sketch.read(file));
    assertAppleAccepts(usdz);
    String output =
        ExternalTool.python(
                """
                import sys
                from pxr import Usd, UsdGeom
                stage = Usd.Stage.Open(sys.argv[1])
                for camera in filter(None, map(UsdGeom.Camera, stage.Traverse())):
                    view = camera.GetCamera().frustum
                    print(*(round(n, 3) for n in [*view.position, *view.window.max, view.nearFar.min]))
                """)
            .run(usdz);
    assertThat(output.lines())
        .containsExactly("1.0 2.0 3.0 1.093 0.546 0.5", "0.0 0.0 0.0 3.0 2.0 0.25");
  }
}
