package dev.diorama.assets.assimp;

import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.image.BasisWriter;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.process.DecoderPool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The training run for the child process's ahead-of-time cache, which halves the time that it takes
 * to start. Its argument is an empty folder.
 */
final class DecoderTraining {
  private DecoderTraining() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path model =
        Files.writeString(
            Path.of(arguments[0], "triangle.obj"),
            "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1\n");
    ModelReader.read(model, ReadAccess.STRICT, Progress.NONE);
    Images.decode(BasisWriter.encode(List.of(new Pixels(4, 4, new byte[64])), true, false));
    // The child writes the cache as it ends.
    DecoderPool.shutDown();
  }
}
