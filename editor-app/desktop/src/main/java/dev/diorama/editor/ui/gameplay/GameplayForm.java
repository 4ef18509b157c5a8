package dev.diorama.editor.ui.gameplay;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.gameplay.PropertySummary;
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
  /** Up to this many nodes are summarised at once, and more in the background. */
  private static final int FEW = 500;

  /** That of the inspector's other captions. */
  private static final int MIN_CAPTION_WIDTH = 90;

  private static final int MAX_CAPTION_WIDTH = 112;

  private final PropertyOwner owner;
  private final CollisionLine collision;
  private final PropertyList properties;
  private final VBox box;
  private final LatestTask summarising = new LatestTask();
  private List<Object> summarised = List.of();

  public GameplayForm(WindowContext context) {
    this(new PropertyOwner(context, null));
  }

  private GameplayForm(PropertyOwner owner) {
    this.owner = owner;
    collision = new CollisionLine(owner);
    properties = new PropertyList(owner);
    box =
        Controls.styled(
            new VBox(
                Controls.row(
                    "line",
                    Controls.label("Collision and properties", "section-title"),
                    Controls.spacer(),
                    properties.addButton()),
                collision.node(),
                properties.node()),
            "gameplay-form");
  }

  /** Lets the user edit the defaults that these template rows give. */
  public static void editDefaults(WindowContext context, Selection rows) {
    GameplayForm form = new GameplayForm(new PropertyOwner(context, rows));
    Subscription subscription = context.editor().documentProperty().subscribe(form::show);
    ScrollPane scroller = new ScrollPane(form.node());
    scroller.setFitToWidth(true);
    scroller.setPrefViewportHeight(200);
    context
        .sheets()
        .show(
            "Defaults of "
                + (rows.size() > 1
                    ? Formatting.count(rows.size(), "model")
                    : Formatting.templateName(context.editor().document(), rows.active())),
            new VBox(
                10,
                Controls.paragraph(
                    "Every copy follows these, except in what you have set on the copy itself.",
                    "muted"),
                scroller),
            new Sheets.Choice("Done", subscription::unsubscribe));
  }

  public Node node() {
    return box;
  }

  public void show(Document document) {
    Selection nodes = owner.nodes();
    // A drag makes a new document for each move, and changes none of this.
    List<Object> inputs =
        List.of(nodes, document.nodes().rests(), document.nodes().parents(), document.library());
    if (nodes.isEmpty() || inputs.equals(summarised)) {
      return;
    }
    summarised = inputs;
    summarising.cancel();
    if (nodes.size() <= FEW
        && nodes.stream().map(node -> document.nodes().children(node).size()).sum() <= FEW) {
      fill(document, PropertySummary.of(document, nodes));
    } else {
      summarising.runOver(
          nodes.size(),
          () -> PropertySummary.of(document, nodes),
          summary -> {
            if (inputs.equals(summarised)) {
              fill(document, summary);
            }
          });
    }
  }

  private void fill(Document document, PropertySummary summary) {
    collision.show(document, summary.solid());
    properties.show(summary);
    // All captions are as wide as the longest, within what the panel can spare.
    int longestKey =
        summary.properties().stream().mapToInt(each -> each.key().length()).max().orElse(0);
    String width =
        "-fx-min-width: %1$s; -fx-pref-width: %1$s;"
            .formatted(Math.clamp(7L * longestKey, MIN_CAPTION_WIDTH, MAX_CAPTION_WIDTH));
    box.lookupAll(".caption").forEach(caption -> caption.setStyle(width));
  }
}
