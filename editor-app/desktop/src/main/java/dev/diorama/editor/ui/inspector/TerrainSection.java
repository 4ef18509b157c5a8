package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.FeatureRegistry;
import dev.diorama.editor.feature.terrain.Layer;
import dev.diorama.editor.feature.terrain.Terrain;
import dev.diorama.editor.feature.terrain.TerrainFeature;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.fields.FieldForm;
import dev.diorama.editor.ui.fields.ReferenceControls;
import dev.diorama.editor.ui.library.LibraryPanel;
import dev.diorama.editor.value.ReferenceType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A terrain's settings, and those of one of its layers. */
final class TerrainSection implements Section {
  private final Editor editor;
  private final FieldSection fields;
  private final List<FieldForm> layerForms = new ArrayList<>();
  private final IntFunction<FieldForm> newForm;
  private final ToggleGroup chosen = new ToggleGroup();
  private final List<ToggleButton> buttons = new ArrayList<>();
  private final VBox layerBox = new VBox();
  private final IntegerProperty count = new SimpleIntegerProperty();
  private int shown;

  TerrainSection(WindowContext context, LibraryPanel library) {
    editor = context.editor();
    newForm = index -> layerForm(context, library, index + 1);
    for (int index = 0; index < Layer.MAX_COUNT; index++) {
      int own = index;
      ToggleButton button = Controls.styled(new ToggleButton(), "layer");
      button.setMnemonicParsing(false);
      button.setId("layer-" + (index + 1));
      button.setAccessibleText("Layer " + (index + 1));
      button.setToggleGroup(chosen);
      button.setMinWidth(0);
      button.setOnAction(_ -> choose(own));
      buttons.add(button);
    }
    Action add =
        Action.of("Add a layer", this::addLayer)
            .withIcon(Feather.PLUS)
            .enabledWhen(count.lessThan(Layer.MAX_COUNT));
    Action remove =
        Action.of("Remove the last layer", () -> change(List::removeLast))
            .withIcon(Feather.MINUS)
            .enabledWhen(count.greaterThan(1));
    fields =
        new FieldSection("Terrain", new FieldForm(context, library, "terrain."))
            .withLine(
                Controls.row(
                    "line",
                    Controls.label("Layers", "section-title"),
                    Controls.spacer(),
                    add.iconButton(),
                    remove.iconButton()))
            .withLine(Controls.styled(new FlowPane(buttons.toArray(Node[]::new)), "layers"))
            .withLine(layerBox);
  }

  /** The limits are shown only for the rule that has them. */
  private static FieldForm layerForm(WindowContext context, LibraryPanel library, int number) {
    String prefix = "layer" + number + ".";
    FieldForm form =
        new FieldForm(
            context,
            library,
            TerrainFeature.layerFields(number).stream().map(Field::name).toArray(String[]::new));
    form.row(prefix + "rule").onlyIf((_, _) -> number > 1);
    Stream.of("minSlope", "maxSlope", "minAltitude", "maxAltitude")
        .forEach(name ->
            form.row(prefix + name)
                .onlyIf((document, node) ->
                    number > 1
                        && Terrain.require(document, node).layers().get(number - 1).rule()
                            == Layer.Rule.RANGE));
    return form;
  }

  /** Its number, with the name of its texture or else its material. */
  private static String title(Document document, Layer layer, int number) {
    String name =
        layer.texture() >= 0
            ? ReferenceControls.title(document, ReferenceType.TEXTURE, layer.texture())
            : layer.material() >= 0
                ? ReferenceControls.title(document, ReferenceType.MATERIAL, layer.material())
                : "plain";
    return number + "  " + name;
  }

  /** It gets the texture that is chosen in the library, if any. */
  private void addLayer() {
    int texture =
        editor.chosenTextures().get().stream()
            .filter(image -> editor.document().has(EntityType.IMAGE, image))
            .findFirst()
            .orElse(-1);
    change(layers -> layers.add(Layer.of(-1, texture, 4, Layer.Rule.NONE, 0)));
    choose(count.get() - 1);
  }

  private void change(Consumer<List<Layer>> change) {
    int node = editor.selection().active();
    List<Layer> layers = new ArrayList<>(Terrain.require(editor.document(), node).layers());
    change.accept(layers);
    editor.apply(
        FeatureRegistry.<List<Layer>>field("terrain.layers")
            .set(Targets.of(node), List.copyOf(layers)));
  }

  private void choose(int layer) {
    shown = layer;
    var _ = show(editor.document(), editor.selection().active());
  }

  @Override
  public Node node() {
    return fields.node();
  }

  @Override
  public boolean show(Document document, int node) {
    if (!fields.show(document, node)) {
      return false;
    }
    List<Layer> layers = Terrain.require(document, node).layers();
    for (int index = 0; index < layers.size(); index++) {
      buttons.get(index).setText(title(document, layers.get(index), index + 1));
    }
    count.set(layers.size());
    shown = Math.min(shown, count.get() - 1);
    chosen.selectToggle(buttons.get(shown));
    IntStream.range(0, buttons.size())
        .forEach(index -> Controls.setShown(buttons.get(index), index < count.get()));
    while (layerForms.size() <= shown) {
      layerForms.add(newForm.apply(layerForms.size()));
    }
    FieldForm form = layerForms.get(shown);
    if (!layerBox.getChildren().contains(form.node())) {
      layerBox.getChildren().setAll(form.node());
    }
    return form.show(document, node);
  }
}
