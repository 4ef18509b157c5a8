package dev.diorama.assets.gltf;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Where a model may read, and how. A downloaded model can name any file, and what it reads ends up
 * in exports.
 *
 * @param folders places that the user has named, besides the model's own
 * @param permit is given a model and a file elsewhere that it names, and returns only if the user
 *     allows that file's folder; else it throws a {@link Refusal}
 * @param loader {@link Blob#read}, or {@link Blob#map} in a one-shot command
 */
public record ReadAccess(
    List<Path> folders, BiConsumer<Path, Path> permit, Function<Path, Blob> loader) {
  /** Copies what it reads, and refuses any other place. */
  public static final ReadAccess STRICT =
      new ReadAccess(
          List.of(),
          (_, file) -> {
            throw new Refusal("it names %s, which lies outside its folder.".formatted(file));
          },
          Blob::read);

  public ReadAccess allowing(Path folder) {
    List<Path> more = new ArrayList<>(folders);
    more.add(folder);
    return new ReadAccess(List.copyOf(more), permit, loader);
  }

  /** The places, links resolved, where a model in {@code folder} may read unasked. */
  public List<Path> placesFor(Path folder) throws IOException {
    List<Path> places = new ArrayList<>();
    for (Path allowed : folders) {
      if (Files.exists(allowed)) {
        places.add(allowed.toRealPath());
      }
    }
    Path own = folder.toRealPath();
    places.add(own);
    // Kits keep their images in ../textures; but everything lies under the root or the home folder.
    Path parent = own.getParent();
    if (parent != null && parent.getParent() != null && !holdsHome(parent)) {
      places.add(parent);
    }
    return places;
  }

  private static boolean holdsHome(Path folder) throws IOException {
    for (String name : new String[] {System.getenv("HOME"), System.getProperty("user.home")}) {
      if (name != null && Files.isDirectory(Path.of(name))) {
        if (Path.of(name).toRealPath().startsWith(folder)) {
          return true;
        }
      }
    }
    return false;
  }
}
