package dev.diorama.editor.export;

import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.References;
import dev.diorama.editor.document.GltfPassthrough;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One root object for an export that draws on several files. Where two differ, the first wins, and
 * the other's is kept under {@link References#JOINED_ROOTS}.
 */
final class RootMerge {
  private RootMerge() {}

  static JsonObject of(List<JsonObject> roots, Consumer<String> warning) {
    JsonObject root =
        JsonObject.merge(
            roots.stream().map(each -> each.withAt(References.JOINED_ROOTS, null)).toList());
    Set<String> copyrights = new LinkedHashSet<>();
    Set<String> clashes = new TreeSet<>();
    Set<Json> joined = new LinkedHashSet<>();
    for (JsonObject each : roots) {
      copyrights.add(each.object("asset").text("copyright"));
      if (each.at(References.JOINED_ROOTS) instanceof Json.Array(List<Json> earlier)) {
        joined.addAll(earlier);
      }
      JsonObject own = comparable(each);
      Set<String> overruled = new TreeSet<>();
      findClashes(root, own, "", overruled);
      if (!overruled.isEmpty()) {
        joined.add(own);
      }
      // An asset only describes its file, and no reader acts on it.
      overruled.stream().filter(place -> !place.startsWith("asset.")).forEach(clashes::add);
    }
    copyrights.remove("");
    if (!copyrights.isEmpty()) {
      root = root.withAt("asset/copyright", Json.of(String.join("; ", copyrights)));
    }
    for (String list : List.of(Extensions.USED, Extensions.REQUIRED)) {
      root = Extensions.withList(root, list, declared(roots, list));
    }
    if (!clashes.isEmpty()) {
      warning.accept(
          "The models differ in %s; the first one's is kept, and the others' move to %s."
              .formatted(abridged(clashes), References.JOINED_ROOTS.replace('/', '.')));
    }
    return joined.isEmpty() ? root : withJoined(root, joined);
  }

  /** Extras that are not an object have no room for the list, and go into it. */
  private static JsonObject withJoined(JsonObject root, Set<Json> joined) {
    Json extras = root.at("asset/extras");
    Stream<Json> displaced =
        extras == null || extras instanceof JsonObject
            ? Stream.empty()
            : Stream.of(JsonObject.EMPTY.withAt("asset/extras", extras));
    return root.withAt(
        References.JOINED_ROOTS, Json.array(Stream.concat(displaced, joined.stream())));
  }

  private static String abridged(Set<String> places) {
    int most = 8;
    return places.stream().limit(most).collect(Collectors.joining(", "))
        + (places.size() > most ? " and %,d more".formatted(places.size() - most) : "");
  }

  static List<String> unknownExtensions(List<GltfPassthrough> files) {
    List<String> names =
        declared(files.stream().map(GltfPassthrough::root).toList(), Extensions.USED).stream()
            .filter(name -> !Extensions.isKnown(name))
            .toList();
    return names.isEmpty() ? List.of("unknown extensions") : names;
  }

  private static SortedSet<String> declared(List<JsonObject> roots, String list) {
    SortedSet<String> names = new TreeSet<>();
    roots.forEach(root -> names.addAll(Extensions.declared(root, list)));
    return names;
  }

  /** Without what is merged in another way, or only describes the file that was read. */
  private static JsonObject comparable(JsonObject root) {
    return root.withAt(References.JOINED_ROOTS, null)
        .without(Extensions.USED, Extensions.REQUIRED, "buffers")
        .update("asset", asset -> asset.without("version", "minVersion", "generator", "copyright"));
  }

  private static void findClashes(
      JsonObject merged, JsonObject own, String place, Set<String> found) {
    own.forEach((key, value) -> {
      if (merged.get(key) instanceof JsonObject a && value instanceof JsonObject b) {
        findClashes(a, b, place + key + ".", found);
      } else if (!value.equals(merged.get(key))) {
        found.add(place + key);
      }
    });
  }
}
