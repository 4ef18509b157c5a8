package dev.diorama.editor.ui.library;

import dev.diorama.editor.ui.common.Controls;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** The folders of the library's models, below the entries for all, favourite and recent ones. */
final class FolderTree {
  // The slash, which is not shown, tells these from a kit's folders of the same names.
  static final String ALL = "/All models";
  static final String FAVOURITES = "/Favourites";
  static final String RECENT = "/Recently placed";

  private final TreeView<String> tree =
      Controls.styled(new TreeView<>(new TreeItem<>("")), "folders");
  private final ReadOnlyStringWrapper chosen = new ReadOnlyStringWrapper(ALL);
  private final Map<String, TreeItem<String>> items = new HashMap<>();

  FolderTree() {
    tree.setId("folders");
    tree.setAccessibleText("Folders");
    tree.setShowRoot(false);
    tree.setFocusTraversable(false);
    tree.setMinHeight(0);
    tree.setCellFactory(_ ->
        new TreeCell<>() {
          @Override
          protected void updateItem(@Nullable String path, boolean empty) {
            super.updateItem(path, empty);
            setText(path == null ? null : path.substring(path.lastIndexOf('/') + 1));
          }
        });
    tree.getSelectionModel()
        .selectedItemProperty()
        .subscribe(item -> {
          if (item != null) {
            chosen.set(item.getValue());
          }
        });
  }

  Region node() {
    return tree;
  }

  /** A folder's path, or one of the constants. */
  ReadOnlyStringProperty chosen() {
    return chosen.getReadOnlyProperty();
  }

  void choose(String path) {
    tree.getSelectionModel().select(items.getOrDefault(path, items.get(ALL)));
  }

  void show(List<LibraryItem> models) {
    String before = chosen.get();
    items.clear();
    tree.getRoot().getChildren().clear();
    Stream.concat(
            Stream.of(ALL, FAVOURITES, RECENT),
            models.stream().map(LibraryItem::category).filter(path -> !path.isEmpty()).sorted())
        .forEach(this::item);
    choose(before);
  }

  private TreeItem<String> item(String path) {
    TreeItem<String> item = items.get(path);
    if (item == null) {
      item = new TreeItem<>(path);
      (path.lastIndexOf('/') <= 0 ? tree.getRoot() : item(path.substring(0, path.lastIndexOf('/'))))
          .getChildren()
          .add(item);
      items.put(path, item);
    }
    return item;
  }
}
