package dev.diorama.assets.assimp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.Triangles;
import dev.diorama.assets.Zips;
import dev.diorama.assets.exr.Heightmap;
import dev.diorama.assets.gltf.GltfFile;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.obj.ObjWriter;
import dev.diorama.assets.process.DecoderJob;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * An OBJ, its material library and its textures, wherever they lie. Other formats find their
 * textures in the same way.
 */
class ObjReadingTest {
  private static final String TRIANGLE =
      "v 0 0 0\nv 1 0 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl old oak\nf 1/1 2/2 3/3\n";
  private static final String ARTISTS = "C:\\Users\\kay\\My Work\\trees\\Oak Bark";
  private static final Blob RED = TestModels.png(0xff0000);
  private static final Blob BLUE = TestModels.png(0x0000ff);

  @TempDir Path folder;
  private Path obj;

  @BeforeEach
  void writeModel() {
    obj = write("kit/models/obj/a.obj", "mtllib a.mtl\n" + TRIANGLE);
  }

  private Path write(String name, String text) {
    return write(name, Blob.of(text));
  }

  private Path write(String name, Blob content) {
    return TestModels.write(folder.resolve(name), content);
  }

  private GltfFile read(String statements) {
    return read(statements, ReadAccess.STRICT);
  }

  private GltfFile read(String statements, ReadAccess access) {
    write("kit/models/obj/a.mtl", "newmtl old oak\n" + statements);
    return ModelReader.read(obj, access, Progress.NONE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "obj/Oak Bark.tga",
        "obj/textures/oak bark.TGA",
        "Textures/wood/Oak Bark.tga",
        "obj/a.fbm/Oak Bark.png",
        "Oak Bark.jpg"
      })
  void aTextureIsFoundByItsNameNearTheModel(String place) {
    Path texture = write("kit/models/" + place, RED);
    GltfFile file = read("map_Kd " + ARTISTS + ".tga");
    assertThat(file.warnings()).isEmpty();
    assertThat(file.imageFiles()).containsExactly(Map.entry(0, texture));
    assertThat(file.sources().keySet()).containsExactly(obj, obj.resolveSibling("a.mtl"));
    assertThat(file.model().table(Kind.IMAGE).get(0).json().toString()).doesNotContain("kay");
  }

  @Test
  void ofTwoWithOneNameTheArtistsFolderDecidesAndOtherwiseNeitherIsTaken() {
    write("kit/models/textures/rocks/Oak Bark.png", BLUE);
    write("kit/models/textures/trees/Oak Bark.png", RED);
    assertThat(read("map_Kd " + ARTISTS + ".png").model().image(0).bytes()).isEqualTo(RED);
    GltfFile unsure = read("map_Kd D:/Oak Bark.png");
    assertThat(unsure.model().image(0).bytes()).isNull();
    assertThat(unsure.warnings())
        .singleElement()
        .asString()
        .contains("a.obj", "could mean", "rocks", "trees");
  }

  @Test
  void aTextureFartherAwayIsReadOnlyOnceItsFolderIsAllowed() {
    write("kit/Textures/Oak Bark.png", RED);
    GltfFile alone = read("map_Kd " + ARTISTS + ".png");
    assertThat(alone.model().image(0).bytes()).isNull();
    assertThat(alone.warnings()).singleElement().asString().contains("--allow-read");
    assertThat(
            read("map_Kd " + ARTISTS + ".png", ReadAccess.STRICT.allowing(folder.resolve("kit")))
                .model()
                .image(0)
                .bytes())
        .isEqualTo(RED);
  }

  @Test
  void aModelReadsNoMoreThanAGltfMay() throws IOException {
    Path photo = write("private/photo.png", RED);
    assertThatThrownBy(() -> read("map_Kd " + photo))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("lies outside");
    Files.createSymbolicLink(obj.resolveSibling("link.png"), photo);
    assertThatThrownBy(() -> read("map_Kd link.png")).hasMessageContaining("lies outside");
    write("kit/models/obj/notes.png", "newmtl old oak\nKd 1 0 0");
    assertThat(read("map_Kd notes.png").model().image(0).bytes()).isNull();
    Path library = write("private/b.mtl", "newmtl old oak\nKd 1 0 0");
    write("kit/models/obj/a.obj", "mtllib " + library + "\n" + TRIANGLE);
    assertThatThrownBy(() -> read("")).hasMessageContaining("lies outside");
  }

  @Test
  void assimpItselfOpensNoFile() {
    Path library = write("b.mtl", "newmtl old oak\nmap_Kd mark.png\n");
    Blob model = Blob.of("mtllib " + library + "\n" + TRIANGLE);
    Blob glb =
        DecoderJob.of(
                AssimpDecoder.class,
                "it",
                0,
                model,
                ImportRequest.of(SourceFormat.OBJ, obj, model, false).toBlob())
            .run()
            .getFirst();
    assertThat(glb.text()).contains("old oak").doesNotContain("mark.png");
  }

  @Test
  void aModelInAZipReadsNothingOutsideItAndNoneOutsideReadsInIt() {
    write("near.png", RED);
    Path zip =
        Zips.write(
            folder.resolve("kit.zip"),
            Map.of(
                "a.obj",
                Blob.read(obj),
                "a.mtl",
                Blob.of("newmtl old oak\nmap_Kd ../near.png\nmap_Ke " + ARTISTS + ".png"),
                "textures/Oak Bark.png",
                BLUE));
    GltfFile inside =
        ModelReader.read(zip.resolve("a.obj"), ReadAccess.STRICT.allowing(folder), Progress.NONE);
    assertThat(inside.imageFiles().values()).containsExactly(zip.resolve("textures/Oak Bark.png"));
    assertThat(
            read(
                    "map_Kd " + zip.resolve("textures/Oak Bark.png"),
                    ReadAccess.STRICT.allowing(folder))
                .imageFiles())
        .isEmpty();
  }

  @Test
  void aMapsOptionsLayItAsTheySay() {
    write("kit/models/obj/2 b.png", RED);
    Model model = read("Kd 0.8\nmap_Kd -s 2 3 1 -o 0.25 0.5 -clamp on 2 b.png").model();
    Triangles.of(model)
        .assertSameAs(
            Triangles.parse("triangle 0 0 0 0.25 0.5 1 0 0 2.25 0.5 0 2 0 0.25 -2.5"), 1e-6);
    assertThat(model.material(0).map(Material.Channel.BASE_COLOR).sampler().wrapU())
        .isEqualTo(Sampler.Wrap.CLAMP);
    assertThat(model.material(0).baseColor()).isEqualTo(Rgba.WHITE);
  }

  @Test
  void anOpacityMapGoesIntoTheColoursAlphaAndBothBecomeSources() {
    Path colour = write("kit/models/obj/a.png", RED);
    Path opacity = write("kit/models/obj/b.png", TestModels.png(0x808080));
    GltfFile file = read("map_Kd a.png\nmap_d b.png\nbump b.png");
    assertThat(Images.decode(file.model().image(0).bytes()).rgba()).startsWith(255, 0, 0, 128);
    assertThat(file.model().material(0).alphaMode()).isEqualTo(Material.AlphaMode.BLEND);
    assertThat(file.sources()).containsKeys(colour, opacity);
    assertThat(file.warnings()).singleElement().asString().contains("b.png holds heights");
  }

  @Test
  void anExrIsColourOrDataByItsSlot() {
    write(
        "kit/models/obj/a.exr",
        new Heightmap(1, 1, new float[] {0.5f}).encode(Heightmap.HeightFormat.EXR));
    Model model = read("map_Kd a.exr\nmap_Pr a.exr").model();
    assertThat(Images.decode(model.image(0).bytes()).rgba()).startsWith(188);
    assertThat(Images.decode(model.image(1).bytes()).rgba()).startsWith(128);
  }

  @Test
  void filesAsWindowsSavesThemAreTheSame() {
    Model clean = read("Kd 0.5 0.25 0").model();
    for (Charset charset : List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE)) {
      write(
          "kit/models/obj/a.obj",
          Blob.of(("\ufeffmtllib .\\A.MTL\n" + TRIANGLE).replace("\n", "\r\n").getBytes(charset)));
      write(
          "kit/models/obj/a.mtl",
          Blob.of("\ufeffnewmtl old oak \r\n\tkd 0,5 0,25 0\r\n".getBytes(charset)));
      Model saved = ModelReader.read(obj, ReadAccess.STRICT, Progress.NONE).model();
      assertThat(saved.material(0)).isEqualTo(clean.material(0));
      Triangles.of(saved).assertSameAs(Triangles.of(clean), 0);
    }
  }

  @Test
  void aUnitThatACommentStatesIsHeeded() {
    write(
        "kit/models/obj/a.obj",
        "# This file uses centimeters as units for non-parametric coordinates.\n" + TRIANGLE);
    Triangles.of(read("").model())
        .assertSameAs(Triangles.parse("triangle 0 0 0 0 0 0.01 0 0 0 0 0 0.02 0 0 0"), 1e-8);
  }

  @Test
  void whatDioramaExportsComesBackAsItWas() {
    Model courtyard = Sketch.read(Sketch.courtyard(folder));
    ObjWriter.write(courtyard, obj, Progress.NONE);
    Triangles.of(ModelReader.read(obj, ReadAccess.STRICT, Progress.NONE).model())
        .assertSameAs(Triangles.of(courtyard), 1e-4);
  }
}
