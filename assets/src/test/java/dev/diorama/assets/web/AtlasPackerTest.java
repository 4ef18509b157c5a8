package dev.diorama.assets.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.Paintings;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Images.Size;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.WorldTransformWalk;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.joml.Vector2f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtlasPackerTest {
  @TempDir Path folder;

  private record Texel(Vector3d place, int rgba) {}

  /**
   * What a map shows at a point inside each triangle. The point depends on no corner's being first.
   */
  private static List<Texel> texels(Model model, Channel channel) {
    List<Texel> texels = new ArrayList<>();
    Map<Integer, Pixels> decoded = new HashMap<>();
    WorldTransformWalk.walk(
        model.nodes(),
        model.roots(),
        (node, world) -> {
          for (Primitive primitive : model.mesh(model.nodes().mesh(node))) {
            TextureRef map = model.material(primitive.material()).map(channel);
            if (map == null) {
              continue;
            }
            Pixels pixels =
                decoded.computeIfAbsent(map.image(), id -> Images.decode(model.image(id).bytes()));
            Geometry geometry = primitive.shape().decode();
            float[] uvs = map.uvSet() == 0 ? geometry.uv0() : geometry.uv1();
            for (int first = 0; first < geometry.indices().length; first += 3) {
              Vector3d place = new Vector3d();
              Vector2f uv = new Vector2f();
              for (int corner = 0; corner < 3; corner++) {
                int vertex = geometry.indices()[first + corner];
                place.add(geometry.position(vertex, new Vector3f()));
                uv.add(uvs[2 * vertex], uvs[2 * vertex + 1]);
              }
              map.transform().matrix().transformPosition(uv.div(3));
              // A third of ninety texels is the very edge of one.
              int x = Math.floorMod((int) (uv.x * pixels.width() + 0.15f), pixels.width());
              int y = Math.floorMod((int) (uv.y * pixels.height() + 0.15f), pixels.height());
              int rgba = ByteBuffer.wrap(pixels.rgba()).getInt(4 * (y * pixels.width() + x));
              texels.add(new Texel(world.transformPosition(place.div(3)), rgba));
            }
          }
        });
    return texels;
  }

  private static void assertShowTheSame(Model actual, Model expected, Channel channel) {
    List<Texel> found = texels(actual, channel);
    assertThat(texels(expected, channel))
        .isNotEmpty()
        .hasSameSizeAs(found)
        .allMatch(wanted ->
            found.stream()
                .anyMatch(it ->
                    it.rgba() == wanted.rgba() && it.place().distance(wanted.place()) < 1e-3));
  }

  @Test
  void picturesBecomeOneMeshOnOneTextureAndTheirFramesOneList() {
    Model source = Web.gallery(folder, 20, _ -> "", _ -> "");
    Model optimized = Web.optimize(source, WebOptimizer.WEB).model();
    assertThat(WebCosts.of(optimized).drawCalls()).isEqualTo(2);
    assertThat(optimized.size(Kind.IMAGE)).isOne();
    assertShowTheSame(Web.validated(optimized, folder), source, Channel.BASE_COLOR);
  }

  @Test
  void onePngDoesNotMakePngOfThePhotographsBesideIt() {
    ModelEditor mixed = Web.gallery(folder, 12, _ -> "", _ -> "").edit();
    for (int id = 1; id < 12; id++) {
      mixed.set(
          Kind.IMAGE,
          id,
          new Entry(JsonObject.EMPTY, Images.encodeJpeg(Paintings.of(id, 64, 64), 80)));
    }
    Model optimized = Web.optimize(mixed.build(), WebOptimizer.WEB).model();
    assertThat(
            optimized
                .table(Kind.IMAGE)
                .ids()
                .mapToObj(id -> ImageFormat.of(optimized.image(id).bytes()).orElseThrow()))
        .containsExactly(ImageFormat.PNG, ImageFormat.JPEG);
  }

  @Test
  void nodesThatMustStayShareTheAtlasAndKeepTheirNames() {
    Model source = Web.gallery(folder, 12, _ -> "", i -> i == 3 ? ",'extras':{'price':4}" : "");
    BitSet instanceable = Web.all(source);
    instanceable.clear(4);
    Model model =
        Web.validated(
            WebOptimizer.WEB
                .apply(source, instanceable, _ -> false, Web.NO_CACHE, Progress.NONE)
                .model(),
            folder);
    assertThat(
            IntStream.range(0, 12)
                .filter(node -> model.nodes().mesh(node) >= 0)
                .mapToObj(model.nodes()::name))
        .containsExactly("p3", "p4");
    assertThat(model.size(Kind.IMAGE)).isOne();
    assertShowTheSame(model, source, Channel.BASE_COLOR);
  }

  @Test
  void anotherMapKeepsItsOwnUvsAndItsImageStaysWhole() {
    Model source = Web.gallery(folder, 12, _ -> ",'occlusionTexture':{'index':1}", _ -> "");
    Model optimized = Web.optimize(source, WebOptimizer.WEB).model();
    assertThat(WebCosts.of(optimized).drawCalls())
        .as("frames, pictures, and the one left")
        .isLessThanOrEqualTo(4);
    assertThat(optimized.size(Kind.IMAGE)).isEqualTo(2);
    Model model = Web.validated(optimized, folder);
    assertShowTheSame(model, source, Channel.BASE_COLOR);
    assertShowTheSame(model, source, Channel.OCCLUSION);
  }

  @Test
  void aTiledPictureStaysAsItIs() {
    Model gallery = Web.gallery(folder, 12, _ -> "", _ -> "");
    ModelEditor tiled = gallery.edit();
    String json = gallery.table(Kind.MATERIAL).get(0).json().toString().replace("[0.5,1]", "[3,1]");
    tiled.set(
        Kind.MATERIAL,
        0,
        new Entry((JsonObject) dev.diorama.assets.json.JsonText.parse(Blob.of(json))));
    Model model = Web.validated(Web.optimize(tiled.build(), WebOptimizer.WEB).model(), folder);
    assertThat(model.size(Kind.IMAGE)).isEqualTo(2);
    assertThat(model.image(0).bytes()).isEqualTo(gallery.image(0).bytes());
    assertShowTheSame(model, tiled.build(), Channel.BASE_COLOR);
  }

  @Test
  void seeThroughPicturesShareTheAtlasButNotAMeshSoThatAPageCanSortThem() {
    Model source = Web.gallery(folder, 10, _ -> ",'alphaMode':'BLEND'", _ -> "");
    Model optimized = Web.optimize(source, WebOptimizer.WEB).model();
    assertThat(optimized.size(Kind.IMAGE)).isOne();
    assertThat(optimized.nodes().size()).isEqualTo(10);
  }

  @Test
  void aGutterRepeatsThePicturesEdge() {
    AtlasLayout sheet = new AtlasLayout();
    sheet.add(new Size(2, 2));
    sheet.add(new Size(2, 2));
    Pixels pixels = sheet.blank();
    sheet.rects().forEach(rect -> sheet.paint(rect, Sketch.QUARTERS, pixels));
    assertThat(pixels.size()).isEqualTo(new Size(64, 32));
    java.nio.IntBuffer texels = ByteBuffer.wrap(pixels.rgba()).asIntBuffer();
    assertThat(List.of(texels.get(0), texels.get(31), texels.get(32), texels.get(64 * 32 - 1)))
        .containsExactly(0xff0000ff, 0x00ff00ff, 0xff0000ff, 0xffffff80);
  }

  @Test
  void picturesThatNoPageCouldHoldAreScaledDownAndThatIsSaid() {
    ModelEditor large = Web.gallery(folder, 300, _ -> "", _ -> "").edit();
    Entry image =
        new Entry(JsonObject.EMPTY, Images.encodePng(new Pixels(1024, 1024, new byte[4 << 20])));
    for (int id = 0; id < 300; id++) {
      large.set(Kind.IMAGE, id, image);
    }
    List<String> warnings = new ArrayList<>();
    assertThat(
            new AtlasPacker(large.build(), WebOptimizer.WEB, warnings::add)
                .materials()
                .cardinality())
        .isEqualTo(300);
    assertThat(warnings)
        .containsExactly(
            "300 pictures are scaled down to 656 pixels, so that the atlases fit in 300 MB of GPU memory.");
  }

  @Test
  void theSameModelGivesTheSameBytesAndProgressOnlyGrows() {
    Model source = Web.gallery(folder, 24, i -> i < 12 ? "" : ",'doubleSided':true", _ -> "");
    WebOptimizer options = new WebOptimizer(true, 0, TextureCodec.KTX2, true);
    List<Double> fractions = new ArrayList<>();
    Model first =
        options.apply(source, Web.all(source), _ -> false, Web.NO_CACHE, fractions::add).model();
    assertThat(fractions).isSorted().endsWith(1.0);
    assertThat(first.size(Kind.IMAGE)).isEqualTo(2);
    assertThat(Web.write(first, folder.resolve("a.glb")))
        .hasSameBinaryContentAs(
            Web.write(Web.optimize(source, options).model(), folder.resolve("b.glb")));
    assertThatThrownBy(() ->
            options.apply(
                source,
                Web.all(source),
                _ -> false,
                Web.NO_CACHE,
                _ -> {
                  throw new CancellationException();
                }))
        .isInstanceOf(CancellationException.class);
  }

  @Test
  void aScriptCanTellWhichPictureIsWhich() {
    Model source = Web.gallery(folder, 10, _ -> "", i -> i == 3 ? ",'extras':{'price':4}" : "");
    OptimizedModel optimized = Web.optimize(source, WebOptimizer.WEB);
    assertThat(optimized.warnings()).isEmpty();
    String output =
        ExternalTool.node(
                """
                import { readFileSync } from 'node:fs';
                import { Raycaster, Texture, Vector3 } from 'three';
                import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
                import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
                const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register(() => ({ name: 'blank', loadTexture: async () => new Texture() }));
                const { scene } = await loader.parseAsync(new Uint8Array(readFileSync(process.argv[1])).buffer, '');
                scene.updateMatrixWorld();
                for (let i = 0; i < 10; i++) {
                  const node = scene.getObjectByName(`p${i}`);
                  const ray = new Raycaster(node.localToWorld(new Vector3(0.3, 0.6, 0.2)), new Vector3(0, 0, -1).transformDirection(node.matrixWorld));
                  const { object, face } = ray.intersectObject(scene).find((hit) => hit.object.material.map);
                  const picture = object.userData.diorama?.pictures?.[object.geometry.attributes._picture.getX(face.a)]
                    ?? object.material.userData.diorama.picture;
                  console.log(picture.node ?? object.parent.name, picture.image);
                }
                """)
            .run(Web.write(optimized.model(), folder.resolve("out.glb")));
    assertThat(output.lines())
        .containsExactlyElementsOf(
            IntStream.range(0, 10).mapToObj(i -> "p%d image %1$d".formatted(i)).toList());
  }
}
