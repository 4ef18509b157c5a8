package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.User.act;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.library.ImageFile;
import dev.diorama.editor.feature.library.LibraryUpdate;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.feature.transform.TransformFeature;
import dev.diorama.editor.project.ProjectFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/**
 * The part of the soak that the small random scenes cannot reach: a scene with 4K textures, a new
 * scene, a scaled ground, and then a model of 5,000 parts. Its buffers grow into the memory that
 * the textures left, and it has enough triangles for the compute rasteriser.
 */
final class LargeModelSession {
  private static final int PARTS = 5000;
  private static final int CELLS = 6;
  private static final int VERTICES = (CELLS + 1) * (CELLS + 1);

  private LargeModelSession() {}

  /** {@code run} runs a command by its title, and {@code settle} waits for the finished picture. */
  static void play(User user, Random random, Path folder, Consumer<String> run, Runnable settle) {
    Path ground = Fixtures.model(folder.resolve("ground.glb"), BasicShape.GROUND);
    Path textured = texturedProject(random, folder);
    Path machine = manyParts(random, folder.resolve("machine.gltf"));
    Consumer<Runnable> step =
        action -> {
          action.run();
          settle.run();
        };

    step.accept(() -> user.dropsFiles(textured));
    user.seesTitle("textured - Diorama");
    step.accept(() -> run.accept("New scene"));
    step.accept(() -> user.dropsFiles(user.find("#viewport"), ground));
    step.accept(() ->
        act(() ->
            user.editor()
                .apply(TransformFeature.SCALE.set(user.editor().targets(), new Vector3d(20)))));
    step.accept(() -> user.dropsFiles(user.find("#viewport"), machine));
    user.sees(() -> assertThat(user.editor().instances().get()).isGreaterThan(PARTS));
    for (String view :
        List.of("Frame selection", "Opposite view", "Frame everything", "Frame selection")) {
      step.accept(() -> run.accept(view));
    }
    step.accept(() -> act(() -> user.editor().history().goTo(0)));
  }

  private static Path texturedProject(Random random, Path folder) {
    State state = Scenes.withShapes();
    byte[] grey = new byte[4 * 4096 * 4096];
    for (int image = 0; image < 2; image++) {
      Arrays.fill(grey, (byte) random.nextInt(128, 256));
      var file =
          new ImageFile(image + ".png", Images.encodePng(new Pixels(4096, 4096, grey)), null);
      state =
          Scenes.place(
              state.after(new LibraryUpdate(List.of(), List.of(file))), "cube", 2 * image, 0, 0);
      Selection meshes = Selection.of(state.selection().withDescendants(state.document()));
      state = state.after(LookFields.ALL.texture().set(Targets.of(meshes), image));
    }
    Path project = folder.resolve("textured.diorama");
    ProjectFile.write(state.document(), project, Progress.NONE);
    return project;
  }

  /** Each part is a bumpy square with a mesh of its own. */
  private static Path manyParts(Random random, Path file) {
    int[] indices =
        IntStream.range(0, CELLS * CELLS)
            .map(cell -> cell + cell / CELLS)
            .flatMap(i -> IntStream.of(i, i + CELLS + 2, i + 1, i, i + CELLS + 1, i + CELLS + 2))
            .toArray();
    ByteBuffer data =
        ByteBuffer.allocate(4 * indices.length + 12 * VERTICES * PARTS)
            .order(ByteOrder.LITTLE_ENDIAN);
    IntStream.of(indices).forEach(data::putInt);
    for (int i = 0; i < VERTICES * PARTS; i++) {
      int row = i % VERTICES / (CELLS + 1);
      data.putFloat(i % (CELLS + 1))
          .putFloat(i % VERTICES < 2 ? i % VERTICES : random.nextFloat())
          .putFloat(row);
    }
    String json =
        """
        {"asset": {"version": "2.0"}, "scenes": [{"nodes": [%s]}], "nodes": [%s], "meshes": [%s],
         "accessors": [%s, {"bufferView": 0, "componentType": 5125, "count": %d, "type": "SCALAR"}],
         "bufferViews": [{"buffer": 0, "byteLength": %d}],
         "buffers": [{"byteLength": %<d, "uri": "data:application/octet-stream;base64,%s"}]}
        """
            .formatted(
                forEachPart(String::valueOf),
                forEachPart(part ->
                    "{\"mesh\": %d, \"translation\": [%d, %d, %d]}"
                        .formatted(
                            part, random.nextInt(99), random.nextInt(30), random.nextInt(99))),
                forEachPart(part ->
                    "{\"primitives\": [{\"attributes\": {\"POSITION\": %d}, \"indices\": %d}]}"
                        .formatted(part, PARTS)),
                forEachPart(part ->
                    """
                    {"bufferView": 0, "byteOffset": %d, "componentType": 5126, "count": %d, "type": "VEC3",
                     "min": [0, 0, 0], "max": [%d, 1, %<d]}\
                    """
                        .formatted(4 * indices.length + 12 * VERTICES * part, VERTICES, CELLS)),
                indices.length,
                data.capacity(),
                Base64.getEncoder().encodeToString(data.array()));
    return TestModels.write(file, Blob.of(json));
  }

  private static String forEachPart(IntFunction<String> entry) {
    return IntStream.range(0, PARTS).mapToObj(entry).collect(Collectors.joining(", "));
  }
}
