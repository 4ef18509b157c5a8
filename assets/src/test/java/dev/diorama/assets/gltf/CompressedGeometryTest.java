package dev.diorama.assets.gltf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.Triangles;
import dev.diorama.assets.Validator;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelExtractor;
import dev.diorama.assets.process.DecoderJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompressedGeometryTest {
  /** A small torus, damaged in two ways that each send the decoder into an endless loop. */
  private static final String ROUND_A_VERTEX =
      """
      445241434f020201010000000912021104020f02010a0305ffb3261505010110c705c699336f81ff02d74103ff00\
      00000100010000010009030000020103090200010201010903000203010101000903390e13390e912304985dce86\
      d900ffda56ff4a55805406000000804500ff4cc01f00000000ff0000000000c0bfd7b35dbfe14626c0e146a64008\
      010101000903013417010c0400bebf8101aba9aa00a90000000000000000ff00000000000000000000000000803f\
      0800030100091b390ec931031a549eae0051ae895ba475895b48c09184bb6d2c05ff0000007f00000008\
      """;

  private static final String IN_THE_NORMALS =
      """
      445241434f020201010000000912021104020f06010a0305ffb3261505010110c705c6994b6f81ff02d74103ff00\
      00000100010000010009030000020103090200010201010903000203010101000903390e13390e912304985dce86\
      d900ffda56ff4a55805406000000804500ff4cc01f00000000ff0000000000c0bfd7b35dbfe14626c0e146a64008\
      010101000903013417010c0400bebf8101aba9aa00a90000000000000000ff00000000000000000000000000803f\
      0800030100091b390ec931031a549eae0051ae895ba475895b48c09184bb6d2c45ff0000ff7f00000008\
      """;

  @TempDir Path folder;

  /** The file shows what the source did, and goes out again valid, with nothing compressed. */
  private void assertOpensLike(Path source, Path packed, String extension, double tolerance)
      throws IOException {
    assertThat(new String(Files.readAllBytes(packed), UTF_8).contains(extension)).isTrue();
    GltfFile read = GltfReader.read(packed, ReadAccess.STRICT, Progress.NONE);
    assertThat(read.warnings()).isEmpty();
    Triangles.of(read.model()).assertSameAs(Triangles.of(Sketch.read(source)), tolerance);
    Path export = folder.resolve("export.gltf");
    BitSet nodes = new BitSet();
    nodes.set(0, read.model().nodes().size());
    GltfWriter.writeGltf(
        ModelExtractor.of(read.model(), nodes, Map.of(), Map.of()).model(), export, Progress.NONE);
    Validator.assertValid(export);
    assertThat(Files.readString(export)).doesNotContain("_compression");
  }

  @ParameterizedTest
  @CsvSource({
    "-vpn, KHR_mesh_quantization",
    "-c, EXT_meshopt_compression",
    "-cc -vpf -vtf, EXPONENTIAL",
    "-cz -ce khr -vi, KHR_meshopt_compression",
    "-cf, fallback"
  })
  void whatGltfpackMakesOpens(String options, String extension) throws IOException {
    Path source = Sketch.courtyard(folder);
    Path packed = folder.resolve("packed.glb");
    ExternalTool.gltfpack()
        .run((Object[]) ("-kn -km -i " + source + " -o " + packed + " " + options).split(" ", -1));
    assertOpensLike(source, packed, extension, 0.003);
  }

  @ParameterizedTest
  @CsvSource({
    "meshopt, OCTAHEDRAL",
    "draco, KHR_draco_mesh_compression",
    "draco --method sequential, KHR_draco_mesh_compression",
    "draco --encode-speed 0 --decode-speed 0, KHR_draco_mesh_compression",
    "draco --encode-speed 10 --decode-speed 10, KHR_draco_mesh_compression"
  })
  void whatGltfTransformMakesOpens(String command, String extension) throws IOException {
    Path source = Sketch.courtyard(folder);
    Path packed = folder.resolve("packed.glb");
    String[] words = command.split(" ", 2);
    ExternalTool.gltfTransform()
        .run(
            (Object[])
                (words[0] + " " + source + " " + packed + command.substring(words[0].length()))
                    .split(" ", -1));
    assertOpensLike(source, packed, extension, 0.003);
    Geometry sheet = Sketch.read(packed).mesh(0).getFirst().shape().decode();
    for (int at = 2; at < sheet.normals().length; at += 3) {
      assertThat(sheet.normals()[at]).isCloseTo(0.8f, within(0.02f));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {ROUND_A_VERTEX, IN_THE_NORMALS})
  void damagedDracoThatWouldNeverEndIsStopped(String hex) {
    DecoderJob job =
        new DecoderJob(
            DracoDecoder.class,
            List.of(Blob.of(HexFormat.of().parseHex(hex))),
            "it",
            Duration.ofMillis(300),
            1L << 30);
    assertThatThrownBy(job::run).hasMessageContaining("damaged");
  }

  @Test
  void morphTargetsStayWithTheirVerticesThroughDraco() {
    Sketch sketch = new Sketch();
    String members =
        "'meshes':[{'primitives':[{%s,'targets':[{'POSITION':0}]}]}],'nodes':[{'mesh':0}],'scenes':[{'nodes':[0]}]"
            .formatted(sketch.sheet(6));
    Path packed = folder.resolve("packed.glb");
    ExternalTool.gltfTransform()
        .run("draco", sketch.write(folder.resolve("morph.gltf"), members), packed);
    Model model = Sketch.read(packed);
    JsonCursor primitive = model.primitives(0).getFirst();
    int target = primitive.get("targets").elements().getFirst().get("POSITION").natural();
    assertThat(model.mesh(0).getFirst().shape().positions())
        .containsExactly(model.accessor(target).floats(), within(0.001f));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ATTRIBUTES | NONE       | 3          | 6   | byteStride is 6
          ATTRIBUTES | NONE       | 3          | 260 | byteStride is 260
          ATTRIBUTES | QUATERNION | 3          | 4   | byteStride is 4
          INDICES    | OCTAHEDRAL | 3          | 4   | byteStride is 4
          TRIANGLES  | NONE       | 4          | 2   | count is 4
          ATTRIBUTES | NONE       | 2000000000 | 256 | count is 2000000000
          ATTRIBUTES | NONE       | 3          | 4   | whose data is damaged
          """)
  void whatWouldStopTheMeshoptDecoderIsRefused(
      String mode, String filter, int count, int stride, String words) {
    Path file =
        new Sketch()
            .write(
                folder.resolve("bad.gltf"),
                """
                'buffers':[{'byteLength':3,'uri':'data:;base64,AAAA'}],'bufferViews':[{'extensions':{'EXT_meshopt_compression':
                  {'buffer':0,'byteLength':3,'mode':'%s','filter':'%s','count':%d,'byteStride':%d}}}]
                """
                    .formatted(mode, filter, count, stride));
    assertThatThrownBy(() -> Sketch.read(file))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("bad.gltf", "bufferViews[0]", words);
  }

  @ParameterizedTest
  @CsvSource({
    "3, 0000 00 ffffffff07 03, 2147483647 triangles",
    "2000000000, 0000 00 ffffff7f 03, past the limit",
    "3, 0100 00 00 03 01 00, sequential method"
  })
  void dracoIsRefusedByItsHeaderBeforeItIsDecoded(int count, String header, String words) {
    Blob data = Blob.of(HexFormat.of().parseHex("445241434f020201" + header.replace(" ", "")));
    Path file =
        new Sketch()
            .write(
                folder.resolve("bad.gltf"),
                """
                'buffers':[{'uri':'%s'}],'bufferViews':[{'buffer':0,'byteLength':%d}],
                'accessors':[{'componentType':5126,'type':'VEC3','count':%d}],
                'meshes':[{'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':0}],
                  'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,'attributes':{'POSITION':0}}}}]}]
                """
                    .formatted(Sketch.dataUri("", data), data.size(), count));
    assertThatThrownBy(() -> Sketch.read(file))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(words);
  }
}
