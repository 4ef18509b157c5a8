package dev.diorama.editor.ui.tools;

import dev.diorama.assets.Decimals;
import dev.diorama.editor.tool.Tool;
import dev.diorama.editor.tool.ToolOption;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.CommitField;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.view.ToolBinding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** The name and the options of the active tool. */
final class OptionsBar {
  private final WindowContext context;
  private final ToolBinding toolBinding;
  private final FlowPane bar = Controls.styled(new FlowPane(), "options-bar");
  private final List<Runnable> updaters = new ArrayList<>();
  private @Nullable Tool shown;

  OptionsBar(WindowContext context, ToolBinding toolBinding, Supplier<String> title) {
    this.context = context;
    this.toolBinding = toolBinding;
    bar.setId("tool-options");
    toolBinding.onChange(() -> {
      Tool tool = toolBinding.toolbox().controller().tool();
      if (!tool.equals(shown)) {
        shown = tool;
        updaters.clear();
        bar.getChildren().setAll(Controls.label(title.get(), "panel-title"));
        tool.options().forEach(option -> add(tool, option));
      }
      updaters.forEach(Runnable::run);
    });
  }

  Region node() {
    return bar;
  }

  private void add(Tool tool, ToolOption option) {
    Node control = control(option);
    bar.getChildren().add(control);
    updaters.add(() -> Controls.setShown(control, tool.isRelevant(option)));
  }

  private Node control(ToolOption option) {
    return switch (option) {
      case ToolOption.Switch toggle -> check(toggle);
      case ToolOption.Amount amount -> captioned(option, field(amount));
      case ToolOption.Choice<?> choice -> captioned(option, menu(choice));
      case ToolOption.PushButton(String name, Runnable command) ->
          Controls.formButton(Action.of(name, () -> toolBinding.change(command)));
    };
  }

  private static Node captioned(ToolOption option, Node control) {
    control.setId(Formatting.slug("option " + option.name()));
    control.setAccessibleText(option.name());
    return Controls.row("option", Controls.label(option.name(), "muted"), control);
  }

  private Node check(ToolOption.Switch option) {
    CheckBox box = new CheckBox(option.name());
    box.setOnAction(_ -> toolBinding.change(() -> option.value().set(box.isSelected())));
    updaters.add(() -> box.setSelected(option.value().get()));
    return box;
  }

  private Node field(ToolOption.Amount option) {
    CommitField text =
        CommitField.ofNumber(
            context,
            option.name(),
            change -> toolBinding.change(() -> option.set(change.applyTo(option.value().get()))));
    TextField field = text.field();
    // The click that brings the focus would put the caret back after an immediate selection.
    field
        .focusedProperty()
        .subscribe((_, focused) -> Platform.runLater(focused ? field::selectAll : field::deselect));
    updaters.add(() -> text.show(Decimals.shown(option.value().get())));
    return field;
  }

  private <E extends Enum<E>> Node menu(ToolOption.Choice<E> option) {
    ComboBox<String> box = new ComboBox<>();
    option.all().forEach(each -> box.getItems().add(Formatting.title(each)));
    box.getSelectionModel()
        .selectedIndexProperty()
        .subscribe((_, index) -> {
          E chosen = option.all().get(index.intValue());
          if (!chosen.equals(option.value().get())) {
            toolBinding.change(() -> option.value().set(chosen));
          }
        });
    updaters.add(() -> box.getSelectionModel().select(Formatting.title(option.value().get())));
    return box;
  }
}
