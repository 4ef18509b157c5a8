package dev.diorama.editor.ui.library;

import dev.diorama.editor.document.Role;
import dev.diorama.editor.feature.SceneObject;
import dev.diorama.editor.tool.Stamp;
import dev.diorama.editor.ui.common.LibraryDrag;
import dev.diorama.editor.ui.common.NodeIcons;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.function.Consumer;

/** Lights, markers and volumes, which are stamped and dragged out as models are. */
final class ObjectTab {

  private final AssetGrid grid = new AssetGrid("Objects", 100, "", ObjectTab::showTile);

  ObjectTab(WindowContext context, Consumer<Stamp> place) {
    grid.setItems(
        SceneObject.ALL.stream()
            .map(object -> new LibraryItem(SceneObject.ALL.indexOf(object), object.title(), ""))
            .toList());
    grid.onActivate(item -> place.accept(SceneObject.ALL.get(item.id())));
    grid.onDrag(
        (item, picture) -> context.libraryDrag().begin(LibraryDrag.OBJECT, item.id(), picture));
    grid.selected()
        .subscribe(items ->
            context
                .editor()
                .chosenObject()
                .set(items.isEmpty() ? null : SceneObject.ALL.get(items.getFirst().id())));
    context
        .editor()
        .chosenModels()
        .subscribe(models -> {
          if (!models.isEmpty()) {
            grid.deselect();
          }
        });
  }

  AssetGrid grid() {
    return grid;
  }

  private static void showTile(AssetTile tile, LibraryItem item) {
    SceneObject object = SceneObject.ALL.get(item.id());
    tile.showPicture(
        null,
        object
            .light()
            .map(NodeIcons::ofLight)
            .orElseGet(() -> NodeIcons.ofRole(Role.valueOf(object.name()))));
    tile.showText(item.name(), "", "", "Drag it into the viewport, or stamp it.");
  }
}
