package dev.diorama.editor.document;

import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Numbering;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A model or a prefab that can be placed.
 *
 * @param id stays the same through a reload; ids rise along the library's list
 * @param category the folders that it lay in within its kit, joined by slashes; may be empty
 * @param root the root of its template rows. It has no transform, and a placement is a copy of it.
 * @param sources its file, then that file's buffers; none for a prefab or a model made by code
 * @param images for the hash of each of its file's images, the library texture that it became
 * @param materials the same for its materials. What the user has made of either survives a reload.
 * @param asRead for each template row that the user has given defaults, the JSON that its file had
 */
public record LibraryModel(
    int id,
    String name,
    String category,
    boolean isPrefab,
    int root,
    List<Source> sources,
    Map<String, Integer> images,
    Map<String, Integer> materials,
    GltfPassthrough baggage,
    Map<Integer, JsonObject> asRead) {
  public static LibraryModel prefab(int id, String name, int root) {
    GltfPassthrough none = new GltfPassthrough(JsonObject.EMPTY, Map.of(), Map.of(), false);
    return new LibraryModel(
        id, name, "Prefabs", true, root, List.of(), Map.of(), Map.of(), none, Map.of());
  }

  public LibraryModel withSources(List<Source> others) {
    return new LibraryModel(
        id, name, category, isPrefab, root, others, images, materials, baggage, asRead);
  }

  public LibraryModel withAsRead(Map<Integer, JsonObject> other) {
    return new LibraryModel(
        id, name, category, isPrefab, root, sources, images, materials, baggage, Map.copyOf(other));
  }

  LibraryModel renumbered(Numbering order, GltfPassthrough other) {
    Map<Integer, JsonObject> read = new HashMap<>();
    asRead.forEach((row, json) -> read.put(order.newId(row), json));
    return new LibraryModel(
        id,
        name,
        category,
        isPrefab,
        order.newId(root),
        sources,
        images,
        materials,
        other,
        Map.copyOf(read));
  }
}
