package dev.diorama.editor.ui.tree;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.hierarchy.ShowScene;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import java.util.List;
import java.util.stream.IntStream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;

/** Chooses among a file's scenes. It is there only if the file has several. */
final class SceneChooser {
  private SceneChooser() {}

  static Node of(Editor editor) {
    MenuButton chooser = new MenuButton();
    chooser.setId("scene-chooser");
    chooser.setAccessibleText("Shown scene");
    chooser.setMnemonicParsing(false);
    chooser.setMaxWidth(150);
    ObservableValue<List<String>> names = editor.documentProperty().map(SceneChooser::names);
    names.subscribe(all -> {
      Controls.setShown(chooser, all.size() > 1);
      chooser
          .getItems()
          .setAll(
              IntStream.range(0, all.size())
                  .mapToObj(scene ->
                      Action.of(all.get(scene), () -> editor.apply(new ShowScene(scene)))
                          .menuItem())
                  .toList());
    });
    chooser
        .textProperty()
        .bind(editor.documentProperty().map(document -> name(document, document.scene())));
    return chooser;
  }

  private static List<String> names(Document document) {
    return IntStream.range(0, document.model().scenes().size())
        .mapToObj(scene -> name(document, scene))
        .toList();
  }

  private static String name(Document document, int scene) {
    String name = document.model().scenes().get(scene).rest().text("name");
    return name.isEmpty() ? "Scene " + (scene + 1) : Formatting.oneLine(name);
  }
}
