package dev.diorama.editor.ui.library;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.SavedProperties;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.StringProperty;

/** The models that the user has starred, and those last placed. They hold in every project. */
final class Favourites {
  private static final int RECENT = 16;

  private final StringProperty starred;
  private final StringProperty recent;

  Favourites(SavedProperties saved, Editor editor) {
    starred = saved.text("favourite-models");
    recent = saved.text("recent-models");
    editor
        .committedProperty()
        .subscribe((before, now) -> {
          if (editor.history().position() > 0) {
            recordPlacement(before, now);
          }
        });
  }

  void onChange(Runnable listener) {
    starred.subscribe(listener);
  }

  boolean isStarred(LibraryItem model) {
    return starred.get().lines().anyMatch(key(model)::equals);
  }

  /** 0 for the model that was placed last; -1 if it is not among the recent ones. */
  int recency(LibraryItem model) {
    return recent.get().lines().toList().indexOf(key(model));
  }

  void toggle(List<LibraryItem> models) {
    List<String> keys = models.stream().map(Favourites::key).toList();
    Stream<String> others = starred.get().lines().filter(key -> !keys.contains(key));
    starred.set(
        join(
            models.stream().allMatch(this::isStarred)
                ? others
                : Stream.concat(others, keys.stream())));
  }

  /** Whichever tool placed it, a new model is the document's last rows. */
  private void recordPlacement(Document before, Document now) {
    int last = now.nodes().size() - 1;
    if (last >= before.nodes().size() && now.isLive(last)) {
      now.library()
          .model(now.placedModel(now.whole(last)))
          .map(model -> key(LibraryItem.of(model)))
          .ifPresent(key ->
              recent.set(
                  join(
                      Stream.concat(Stream.of(key), recent.get().lines())
                          .distinct()
                          .limit(RECENT))));
    }
  }

  private static String key(LibraryItem model) {
    return Formatting.oneLine(model.category() + "/" + model.name());
  }

  private static String join(Stream<String> keys) {
    return keys.collect(Collectors.joining("\n"));
  }
}
