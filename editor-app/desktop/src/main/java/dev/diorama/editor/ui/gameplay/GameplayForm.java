package dev.diorama.editor.ui.gameplay;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.gameplay.PropertySummary;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.LatestTask;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;

/** The collision and the properties of the selection, or the defaults of library models. */
public final class GameplayForm {
  /** Up to this many nodes are surveyed at once, and more in the background. */
  private static final int FEW = 500;

  private final Subject subject;
  private final CollisionLine collision;
  private final PropertyList properties;
  private final VBox box;
  private final LatestTask surveying = new LatestTask();
  private List<Object> surveyed = List.of();

  public GameplayForm(WindowContext desk) {
    this(new Subject(desk, null));
  }

  private GameplayForm(Subject subject) {
    this.subject = subject;
    collision = new CollisionLine(subject);
    properties = new PropertyList(subject);
    box = Controls.styled(new VBox(collision.node(), properties.node()), "gameplay-form");
  }

  /** Lets the user edit the defaults that these template rows give. */
  public static void editDefaults(WindowContext desk, Selection rows) {
    GameplayForm form = new GameplayForm(new Subject(desk, rows));
    Subscription following = desk.editor().documentProperty().subscribe(form::show);
    ScrollPane scroller = new ScrollPane(form.node());
    scroller.setFitToWidth(true);
    scroller.setPrefViewportHeight(200);
    desk.sheets()
        .show(
            "Defaults of "
                + (rows.size() > 1
                    ? Formatting.count(rows.size(), "model")
                    : title(desk.editor().document(), rows.active())),
            new VBox(
                10,
                Controls.paragraph(
                    "Every copy follows these, except in what you have set on the copy itself.",
                    "muted"),
                scroller),
            new Sheets.Choice("Done", following::unsubscribe));
  }

  /** A template row, by its model's name and, for a part, its own. */
  static String title(Document document, int row) {
    return document.library().models().stream()
        .filter(model -> document.nodes().isWithin(row, model.root()))
        .map(model ->
            (model.root() == row ? "" : Formatting.nodeName(document, row) + " in ")
                + Formatting.oneLine(model.name()))
        .findFirst()
        .orElse("its model");
  }

  public Node node() {
    return box;
  }

  public void show(Document document) {
    Selection nodes = subject.nodes();
    // A drag makes a new document for each move, and changes none of this.
    List<Object> inputs =
        List.of(nodes, document.nodes().rests(), document.nodes().parents(), document.library());
    if (nodes.isEmpty() || inputs.equals(surveyed)) {
      return;
    }
    surveyed = inputs;
    if (nodes.size() <= FEW
        && nodes.stream().map(node -> document.nodes().children(node).size()).sum() <= FEW) {
      fill(document, PropertySummary.of(document, nodes));
    } else {
      surveying.run(
          () -> PropertySummary.of(document, nodes),
          survey -> {
            if (inputs.equals(surveyed)) {
              fill(document, survey);
            }
          });
    }
  }

  private void fill(Document document, PropertySummary survey) {
    collision.show(document, survey.solid());
    properties.show(survey);
  }
}
