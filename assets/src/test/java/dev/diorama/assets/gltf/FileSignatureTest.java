package dev.diorama.assets.gltf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.TestModels;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSignatureTest {
  @TempDir Path folder;

  private Path file(String bytes) {
    return TestModels.write(folder.resolve("a.glb"), Blob.of(bytes.getBytes(ISO_8859_1)));
  }

  @Test
  void aFileOfAnotherFormatIsCalledWhatItIs() {
    Map.ofEntries(
            Map.entry("Kaydara FBX Binary  \0\32\0", "an FBX file"),
            Map.entry("; FBX 7.4.0 project file\n", "an FBX file"),
            Map.entry(
                "# Blender 4.3\n# www.blender.org\no Cube\nv 1.0 1.0 -1.0\n",
                "a Wavefront OBJ file"),
            Map.entry("PK\3\4" + "\0".repeat(26) + "model/scene.gltf", "a zip archive"),
            Map.entry("PK\3\4" + "\0".repeat(26) + "scene.usdc", "a USD file"),
            Map.entry("\37\213\10\0", "compressed with gzip"),
            Map.entry(new String(TestModels.png(0).toArray(), ISO_8859_1), "a PNG image"),
            Map.entry("\n<!DOCTYPE html>\n<title>404</title>", "an HTML page"),
            Map.entry("<?xml version=\"1.0\"?>\n<COLLADA>", "a COLLADA file"),
            Map.entry("<?xml version=\"1.0\"?><Error>AccessDenied</Error>", "an XML document"),
            Map.entry("version https://git-lfs.github.com/spec/v1\n", "only a Git LFS pointer"),
            Map.entry("x".repeat(80) + "\1\0\0\0" + "\0".repeat(50), "an STL file"),
            Map.entry("\0".repeat(5000), "nothing but zero bytes"),
            Map.entry("404: Not Found", "text that begins \"404: Not Found\""),
            Map.entry("{\"message\": \"Forbidden\"}", "JSON, but not glTF"),
            Map.entry("\1\2\3\4", "a file of an unknown format"),
            Map.entry("", "empty"))
        .forEach((bytes, format) ->
            assertThatThrownBy(() -> Sketch.read(file(bytes)))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("a.glb: it is " + format));
  }

  @Test
  void jsonIsStillReadInAnyUnicodeEncodingAndStillCalledDamaged() {
    for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
      String text = "\ufeff {\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{}]}";
      assertThat(Sketch.read(file(new String(text.getBytes(charset), ISO_8859_1))).nodes().size())
          .isOne();
    }
    assertThatThrownBy(() -> Sketch.read(file("{\"asset\"; 1}")))
        .hasMessageContaining("its JSON is damaged at line 1");
  }

  @Test
  void aBufferOrAnImageThatGitHasNotFetchedIsCalledSo() {
    Blob pointer = Blob.of("version https://git-lfs.github.com/spec/v1\n");
    TestModels.write(folder.resolve("a.bin"), pointer);
    TestModels.write(folder.resolve("a.png"), pointer);
    Path buffer =
        new Sketch()
            .write(
                folder.resolve("a.gltf"),
                "'buffers':[{'uri':'a.bin','byteLength':4}],'bufferViews':[{'buffer':0,'byteLength':4}]");
    assertThatThrownBy(() -> Sketch.read(buffer))
        .hasMessageContainingAll("a.bin", "Git LFS pointer");
    Path image = new Sketch().write(folder.resolve("b.gltf"), "'images':[{'uri':'a.png'}]");
    assertThat(GltfReader.read(image, ReadAccess.STRICT, Progress.NONE).warnings())
        .singleElement()
        .asString()
        .contains("a.png", "Git LFS pointer");
  }
}
