package dev.diorama.editor.ui.gameplay;

import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Role;
import dev.diorama.editor.feature.gameplay.Collision;
import dev.diorama.editor.feature.gameplay.Collision.Fit;
import dev.diorama.editor.feature.gameplay.GameplayFeature;
import dev.diorama.editor.feature.gameplay.PropertySummary;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.kordamp.ikonli.material2.Material2OutlinedAL;

/** What the nodes collide as. */
final class CollisionLine {
  /** More models than this are listed by category. */
  private static final int LONGEST_MENU = 24;

  private final PropertyOwner owner;
  private final StringProperty value = new SimpleStringProperty("");
  private final Button chooser;
  private final HBox line;
  private PropertySummary.@Nullable Solid shown;

  CollisionLine(PropertyOwner owner) {
    this.owner = owner;
    chooser = Controls.fieldButton(Action.of(value, this::offer));
    chooser.setId("collision");
    chooser.setAccessibleText("Collision");
    Node arrow = new FontIcon(Material2OutlinedAL.ARROW_DROP_DOWN);
    arrow.setMouseTransparent(true);

    line =
        Controls.line(
            "Collision",
            Controls.growing(Controls.styled(new StackPane(chooser, arrow), "chooser")),
            Controls.menuButton("Collision's options", Feather.MORE_VERTICAL, this::options));
    line.getStyleClass().add("property");
  }

  Node node() {
    return line;
  }

  void show(Document document, PropertySummary.@Nullable Solid solid) {
    shown = solid;
    Controls.setShown(line, solid != null);
    if (solid != null) {
      value.set(solid.isMixed() ? "mixed" : title(document, solid.collision()));
      Controls.setPseudoClass(line, "overridden", isOverridden(solid));
    }
  }

  /** A node that is no copy has no default to differ from. */
  private boolean isOverridden(PropertySummary.Solid solid) {
    return solid.isOverridden() && !owner.templateOf(solid.node()).isEmpty();
  }

  static String title(Fit fit) {
    return switch (fit) {
      case NONE -> "None";
      case BOX -> "Box";
      case CONVEX -> "Convex";
      case MESH -> "Its mesh";
    };
  }

  private static String title(Document document, Collision collision) {
    return switch (collision) {
      case Fit fit -> title(fit);
      case Collision.OfModel(int id) ->
          document
              .library()
              .model(id)
              .map(model -> "As " + Formatting.oneLine(model.name()))
              .orElse("None");
      case Collision.OfMesh(int id) ->
          "As " + Formatting.oneLine(document.model().table(Kind.MESH).get(id).name());
    };
  }

  private void offer() {
    Document document = owner.context().editor().document();
    boolean isVolume =
        Role.VOLUME.isOf(document.nodes().rest(Objects.requireNonNull(shown).node()));
    ContextMenu menu = new ContextMenu();
    for (Fit fit : isVolume ? List.of(Fit.NONE, Fit.BOX) : List.of(Fit.values())) {
      menu.getItems().add(item(title(fit), fit));
    }
    if (!isVolume && !document.library().models().isEmpty()) {
      menu.getItems().add(others(document.library().models()));
    }
    menu.show(chooser, Side.BOTTOM, 0, 0);
  }

  private Menu others(List<LibraryModel> models) {
    Menu others = new Menu("Another model");
    Map<String, Menu> categories = new LinkedHashMap<>();
    for (LibraryModel model : models) {
      Menu menu =
          models.size() <= LONGEST_MENU || model.category().isEmpty()
              ? others
              : categories.computeIfAbsent(model.category(), name -> new Menu(name));
      menu.getItems()
          .add(item(Formatting.oneLine(model.name()), new Collision.OfModel(model.root())));
    }
    categories.values().forEach(menu -> menu.setMnemonicParsing(false));
    others.getItems().addAll(0, categories.values());
    return others;
  }

  private MenuItem item(String title, Collision collision) {
    return RowMenus.item(title, () -> choose(owner, collision));
  }

  /** Also switches the overlay on, without which nothing would seem to happen. */
  static void choose(PropertyOwner owner, Collision collision) {
    owner.apply(nodes -> GameplayFeature.COLLISION.set(nodes, collision));
    owner.context().editor().collisionShown().set(true);
  }

  private List<MenuItem> options() {
    PropertySummary.Solid solid = Objects.requireNonNull(shown);
    List<MenuItem> items =
        new ArrayList<>(
            RowMenus.ofDefault(
                owner,
                solid.node(),
                "",
                isOverridden(solid),
                nodes -> GameplayFeature.COLLISION.set(nodes, solid.collision())));
    items.add(GameplayActions.overlay(owner.context().editor()).menuItem());
    return items;
  }
}
