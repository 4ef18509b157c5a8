package dev.diorama.editor.motion;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.GltfPassthrough;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.SetPreference;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A library model or an opened file that has clips. All its copies play the chosen one.
 *
 * @param key the name of the preference that holds its choice
 * @param animations the ids of its clips
 * @param titles their names, which differ from each other
 * @param chosen an index into those, or -1 for none
 */
public record AnimatedModel(
    String name, String key, Ids animations, List<String> titles, int chosen) {
  static List<AnimatedModel> all(Document document) {
    List<AnimatedModel> all = new ArrayList<>();
    List<GltfPassthrough> opened = document.library().opened();
    for (int i = 0; i < opened.size(); i++) {
      all.add(of(document, i == 0 ? "Scene" : "File " + (i + 1), "file " + i, opened.get(i)));
    }
    for (LibraryModel model : document.library().models()) {
      all.add(of(document, model.name(), "model " + model.id(), model.baggage()));
    }
    return all.stream().filter(performer -> !performer.animations.isEmpty()).toList();
  }

  /** A choice is kept by name, so that it outlasts a reload that adds or reorders clips. */
  public Edit choose(int index) {
    return new SetPreference(
        "Choose clip", key, index < 0 ? Json.of(false) : Json.of(titles.get(index)));
  }

  private static AnimatedModel of(
      Document document, String name, String owner, GltfPassthrough baggage) {
    var table = document.model().table(Kind.ANIMATION);
    Ids ids =
        Ids.of(baggage.spare().getOrDefault(Kind.ANIMATION, Ids.EMPTY).stream().filter(table::has));
    List<String> titles = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (int i = 0; i < ids.size(); i++) {
      String own = table.get(ids.get(i)).name();
      String title = own.isBlank() ? "Clip " + (i + 1) : own;
      titles.add(taken.contains(title) ? "%s (%d)".formatted(title, i + 1) : title);
      taken.add(titles.getLast());
    }
    String key = "clip of " + owner;
    int chosen =
        document.preferences().get(key) == Json.Literal.FALSE
            ? -1
            : Math.max(titles.indexOf(document.preferences().text(key)), 0);
    return new AnimatedModel(name, key, ids, List.copyOf(titles), chosen);
  }
}
