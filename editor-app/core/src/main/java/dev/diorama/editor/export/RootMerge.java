package dev.diorama.editor.export;

import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.GltfPassthrough;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/** One root object for an export that draws on several files. Where two differ, the first wins. */
final class RootMerge {
  private RootMerge() {}

  static JsonObject of(List<GltfPassthrough> files, Consumer<String> caution) {
    JsonObject root = JsonObject.EMPTY;
    Set<String> copyrights = new LinkedHashSet<>();
    Set<String> clashes = new TreeSet<>();
    for (GltfPassthrough file : files) {
      copyrights.add(file.root().object("asset").text("copyright"));
      findClashes(comparable(root), comparable(file.root()), "", clashes);
      root = root.filledFrom(file.root());
    }
    copyrights.remove("");
    if (!copyrights.isEmpty()) {
      root = root.update("asset", asset -> asset.with("copyright", String.join("; ", copyrights)));
    }
    for (String list : List.of(Extensions.USED, Extensions.REQUIRED)) {
      root = Extensions.withList(root, list, declared(files, list));
    }
    if (!clashes.isEmpty()) {
      caution.accept(
          "The models differ in %s; the first one's is kept."
              .formatted(String.join(", ", clashes)));
    }
    return root;
  }

  static List<String> unknownExtensions(List<GltfPassthrough> files) {
    List<String> names =
        declared(files, Extensions.USED).stream()
            .filter(name -> !Extensions.isKnown(name))
            .toList();
    return names.isEmpty() ? List.of("unknown extensions") : names;
  }

  private static SortedSet<String> declared(List<GltfPassthrough> files, String list) {
    SortedSet<String> names = new TreeSet<>();
    files.forEach(file -> names.addAll(Extensions.declared(file.root(), list)));
    return names;
  }

  /** Without what is merged in another way, or only describes the file that was read. */
  private static JsonObject comparable(JsonObject root) {
    return root.without(Extensions.USED, Extensions.REQUIRED, "buffers")
        .update("asset", asset -> asset.without("version", "minVersion", "generator", "copyright"));
  }

  private static void findClashes(
      JsonObject kept, JsonObject other, String place, Set<String> found) {
    if (kept.isEmpty()) {
      return;
    }
    other.forEach((key, value) -> {
      if (kept.get(key) instanceof JsonObject a && value instanceof JsonObject b) {
        findClashes(a, b, place + key + ".", found);
      } else if (kept.has(key) && !value.equals(kept.get(key))) {
        found.add(place + key);
      }
    });
  }
}
