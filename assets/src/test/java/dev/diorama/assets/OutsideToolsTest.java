package dev.diorama.assets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The other tests trust these judges, so each must be seen to fail. */
class OutsideToolsTest {
  @TempDir Path folder;

  @Test
  void theValidatorReportsABrokenIndexAndAMissingSideFile() throws IOException {
    Files.write(folder.resolve("a b.bin"), new byte[4]);
    Path good = gltf("good", "'buffers':[{'uri':'a%20b.bin','byteLength':4}]");
    Path broken = gltf("broken", "'nodes':[{'mesh':3}]");
    Path lacking = gltf("lacking", "'buffers':[{'uri':'gone.bin','byteLength':4}]");
    assertThat(Validator.errors(good, broken, lacking))
        .satisfiesExactly(
            error -> assertThat(error).contains("broken.gltf", "/nodes/0/mesh"),
            error -> assertThat(error).contains("lacking.gltf", "IO_ERROR"));
  }

  @Test
  void theComparerNoticesARenamedNode() throws IOException {
    Path door = gltf("door", "'scenes':[{'nodes':[0]}],'nodes':[{'name':'door'}]");
    Path gate = gltf("gate", "'scenes':[{'nodes':[0]}],'nodes':[{'name':'gate'}]");
    GltfSame.assertSame(door, door);
    assertThatThrownBy(() -> GltfSame.assertSame(door, gate)).hasMessageContaining("name");
  }

  private Path gltf(String name, String members) throws IOException {
    String json = "{'asset':{'version':'2.0'}," + members + "}";
    return Files.writeString(folder.resolve(name + ".gltf"), json.replace('\'', '"'));
  }
}
