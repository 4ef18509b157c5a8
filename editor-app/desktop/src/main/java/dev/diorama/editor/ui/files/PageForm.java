package dev.diorama.editor.ui.files;

import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.export.PageOptions;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** The export form's lines for a web page: its title, its first camera and its navigation. */
final class PageForm {
  private final TextField title = Controls.growing(new TextField());
  private final ComboBox<String> camera;
  private final ComboBox<PageOptions.Navigation> navigation =
      Controls.comboBox(
          "Navigation",
          List.of(PageOptions.Navigation.values()),
          each ->
              switch (each) {
                case AUTO -> "Walk or orbit, by the camera";
                case ORBIT -> "Orbit within limits";
                case WALK -> "Walk with collision";
              });
  private final VBox box;

  PageForm(Document document, Runnable changed) {
    Nodes nodes = document.nodes();
    Set<String> cameras = new LinkedHashSet<>(List.of(""));
    nodes
        .rests()
        .forEachRow(node -> {
          if (nodes.link(node, "camera") >= 0 && document.isLive(node)) {
            cameras.add(nodes.name(node));
          }
        });
    camera =
        Controls.comboBox(
            "First camera",
            List.copyOf(cameras),
            name ->
                name.isEmpty()
                    ? "Opens at the first camera"
                    : "Opens at " + Formatting.oneLine(name));
    title.setId("export-title");
    title.setAccessibleText("Title");
    title.setPromptText("The name of its folder");
    navigation.setId("export-navigation");
    box =
        Controls.form(Controls.line("Title", title), Controls.line("Visitor", camera, navigation));
    show(PageOptions.USUAL);
    Stream.of(camera, navigation)
        .forEach(each -> each.valueProperty().subscribe((_, _) -> changed.run()));
  }

  Node node() {
    return box;
  }

  void show(PageOptions options) {
    title.setText(options.title());
    camera.setValue(options.camera());
    navigation.setValue(options.navigation());
  }

  PageOptions options() {
    return new PageOptions(title.getText().strip(), camera.getValue(), navigation.getValue());
  }
}
