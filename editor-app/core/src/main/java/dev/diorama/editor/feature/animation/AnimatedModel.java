package dev.diorama.editor.feature.animation;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.ColumnComponent;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.GltfPassthrough;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.value.SimpleType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A library model or an opened file that has clips. All its copies play the chosen one.
 *
 * @param model a library model's root, or -1 for the opened {@code file}
 * @param animations the ids of its clips
 * @param titles their names, which differ from each other
 * @param chosen an index into those, or -1 for none
 */
public record AnimatedModel(
    String name, int model, int file, Ids animations, List<String> titles, int chosen) {
  /**
   * The chosen clip's name, which outlasts a reload that reorders clips; empty for none. By default
   * the first plays.
   */
  public static final ColumnComponent<String> CLIP_OF_MODEL =
      new ColumnComponent<>(EntityType.NODE, "clip", () -> SimpleType.TEXT, Component.Scope.OWN);

  public static final ColumnComponent<String> CLIP_OF_FILE =
      new ColumnComponent<>(EntityType.FILE, "clip", () -> SimpleType.TEXT, Component.Scope.OWN);

  static List<AnimatedModel> all(Document document) {
    List<AnimatedModel> all = new ArrayList<>();
    List<GltfPassthrough> opened = document.library().opened();
    for (int i = 0; i < opened.size(); i++) {
      all.add(of(document, i == 0 ? "Scene" : "File " + (i + 1), -1, i, opened.get(i)));
    }
    for (LibraryModel model : document.library().models()) {
      all.add(of(document, model.name(), model.root(), 0, model.passthrough()));
    }
    return all.stream().filter(animated -> !animated.animations.isEmpty()).toList();
  }

  /** With -1, none plays. */
  public Edit choose(int index) {
    return new PlayClip(model, file, index < 0 ? "" : titles.get(index));
  }

  private static AnimatedModel of(
      Document document, String name, int model, int file, GltfPassthrough passthrough) {
    var table = document.model().table(Kind.ANIMATION);
    Ids ids =
        Ids.of(
            passthrough.spare().getOrDefault(Kind.ANIMATION, Ids.EMPTY).stream()
                .filter(table::has));
    List<String> titles = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (int i = 0; i < ids.size(); i++) {
      String own = table.get(ids.get(i)).name();
      String title = own.isBlank() ? "Clip " + (i + 1) : own;
      titles.add(taken.contains(title) ? "%s (%d)".formatted(title, i + 1) : title);
      taken.add(titles.getLast());
    }
    String choice =
        model >= 0 ? CLIP_OF_MODEL.get(document, model) : CLIP_OF_FILE.get(document, file);
    int chosen = "".equals(choice) ? -1 : Math.max(titles.indexOf(choice), 0);
    return new AnimatedModel(name, model, file, ids, List.copyOf(titles), chosen);
  }
}
