package dev.diorama.assets.gltf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.Mutations;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever is done to a file, it opens with every mesh usable or is refused, and soon. */
class DamagedFilesTest {
  private static final List<Json> ODD_VALUES =
      Stream.of(
              "0",
              "1",
              "2",
              "3",
              "7",
              "-1",
              "0.5",
              "5121",
              "65536",
              "2147483647",
              "1e39",
              "null",
              "true",
              "\"\"",
              "\"VEC4\"",
              "\"\\u0000%\"",
              "[]",
              "[0]",
              "[[0]]",
              "{}",
              "[{}]")
          .map(text -> JsonText.parse(Blob.of(text.getBytes(UTF_8))))
          .toList();

  @TempDir static Path folder;
  private static final List<Blob> sound = new ArrayList<>();

  /**
   * Damage inside Draco's own bytes can leave its decoder spinning, so the launcher's test has
   * that.
   */
  private static Blob draco;

  private int refused;

  @BeforeAll
  static void makeSoundFiles() {
    Path courtyard = Sketch.courtyard(folder);
    Path glb = folder.resolve("sound.glb");
    Sketch sketch = new Sketch();
    String members =
        """
        'meshes':[{'primitives':[{%s,'targets':[{'POSITION':0}],'mode':5}],'weights':[1]}],'scenes':[{'nodes':[0,1]}],
        'nodes':[{'mesh':0,'skin':0,'camera':0},{'matrix':[1,0,0,0,1,1,0,0,0,0,1,0,0,0,0,1],'extensions':{'KHR_lights_punctual':{'light':0}}}],
        'skins':[{'joints':[1]}],'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':1}}],
        'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'}]}},
        'animations':[{'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}}],'samplers':[{'input':%2$d,'output':%2$d}]}]
        """
            .formatted(sketch.sheet(1), sketch.floats(1, 0, 1));
    Model rigged = Sketch.read(sketch.write(folder.resolve("rigged.gltf"), members));
    for (Model model : List.of(GpuInstancing.batch(Sketch.read(courtyard)), rigged)) {
      GltfWriter.writeGlb(model, glb, Progress.NONE);
      sound.add(Blob.read(glb));
    }
    ExternalTool.gltfpack().run("-cc", "-i", courtyard, "-o", glb);
    sound.add(Blob.read(glb));
    ExternalTool.gltfTransform().run("draco", courtyard, glb);
    draco = Blob.read(glb);
  }

  @Test
  void anyValueMayBeReplacedOrRemoved() {
    tryAll(
        Stream.concat(sound.stream(), Stream.of(draco)).toList(),
        (file, random) -> {
          Glb glb = Glb.split(file);
          Json json = JsonText.parse(glb.json());
          return join(Blob.of(JsonText.write(mutate(json, random)).getBytes(UTF_8)), glb.binary());
        });
  }

  @Test
  void anyByteMayChange() {
    tryAll(sound, Mutations::damage);
  }

  @Test
  void anyByteOfAViewMayChange() {
    tryAll(
        sound,
        (file, random) -> {
          Glb glb = Glb.split(file);
          int start = random.nextInt(glb.binary().size() - 8);
          Blob damaged =
              Mutations.damage(glb.binary().slice(start, glb.binary().size() - start), random);
          byte[] binary = glb.binary().toArray();
          damaged.buffer().get(binary, start, damaged.size());
          return join(glb.json(), Blob.of(binary));
        });
  }

  private void tryAll(List<Blob> files, BiFunction<Blob, Random, Blob> damage) {
    int tries = 1500 * Mutations.EFFORT;
    for (int seed = 0; seed < tries; seed++) {
      Blob damaged =
          damage.apply(files.get(seed % files.size()), new Random(seed * 0x9E3779B97F4A7C15L));
      assertTimeoutPreemptively(Duration.ofSeconds(30), () -> open(damaged), "seed " + seed);
    }
    assertThat(refused).isBetween(tries / 20, tries - tries / 20);
  }

  private void open(Blob bytes) {
    Model model;
    try {
      ReadAccess access = new ReadAccess(List.of(), ReadAccess.STRICT.permit(), _ -> bytes);
      model = GltfReader.read(folder.resolve("damaged.glb"), access, Progress.NONE).model();
    } catch (Refusal e) {
      assertThat(e).hasMessageContaining("damaged.glb");
      refused++;
      return;
    }
    for (int mesh : model.table(Kind.MESH).ids().toArray()) {
      for (Primitive primitive : model.mesh(mesh)) {
        Geometry geometry = primitive.shape().decode();
        assertThat(
                IntStream.of(geometry.indices())
                    .allMatch(i -> i >= 0 && i < geometry.vertexCount()))
            .isTrue();
      }
    }
    TextureSources.fit(GpuInstancing.batch(model));
  }

  /** Follows a random path into the value, and changes what it finds at the end. */
  private static Json mutate(Json value, Random random) {
    boolean deeper = random.nextInt(12) > 0;
    if (deeper && value instanceof JsonObject object && !object.isEmpty()) {
      int at = random.nextInt(object.size());
      return object.with(
          object.key(at), random.nextInt(12) == 0 ? null : mutate(object.value(at), random));
    }
    if (deeper && value instanceof Json.Array array && !array.items().isEmpty()) {
      List<Json> items = new ArrayList<>(array.items());
      int at = random.nextInt(items.size());
      items.set(at, mutate(items.get(at), random));
      return new Json.Array(items);
    }
    return ODD_VALUES.get(random.nextInt(ODD_VALUES.size()));
  }

  private static Blob join(Blob json, Blob binary) {
    int length = Glb.HEADER_BYTES + 2 * Glb.CHUNK_HEADER_BYTES + json.size() + binary.size();
    ByteBuffer file = ByteBuffer.allocate(length);
    file.put(Glb.header(length, json.size())).put(json.buffer());
    file.put(Glb.words(binary.size(), Glb.BIN)).put(binary.buffer());
    return Blob.of(file.array());
  }
}
