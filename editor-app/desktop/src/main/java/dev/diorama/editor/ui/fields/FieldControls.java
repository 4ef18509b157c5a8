package dev.diorama.editor.ui.fields;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.material.Rgba;
import dev.diorama.editor.document.SetField;
import dev.diorama.editor.ui.common.ColourPicker;
import dev.diorama.editor.ui.common.CommitField;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.NumberField;
import dev.diorama.editor.ui.library.LibraryPanel;
import dev.diorama.editor.value.ChoiceType;
import dev.diorama.editor.value.NumberType;
import dev.diorama.editor.value.ReferenceListType;
import dev.diorama.editor.value.ReferenceType;
import dev.diorama.editor.value.SimpleType;
import dev.diorama.editor.value.Spelling;
import dev.diorama.editor.value.TupleType;
import dev.diorama.editor.value.ValueType;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/** The controls for a field, by its type. */
public final class FieldControls {
  /** A number also gets a slider if its range has no more than this many steps. */
  private static final double LONGEST_SLIDER = 1000;

  private FieldControls() {}

  /** None for a type that has no general control, such as a list of records. */
  @SuppressWarnings("unchecked")
  static List<Node> of(FieldBinding<?> binding, LibraryPanel library) {
    ValueType<?> type = binding.field().type();
    return switch (type) {
      case NumberType<?> number -> number((FieldBinding<Number>) binding, number);
      case TupleType<?> _ -> tuple(binding);
      case ChoiceType<?> choice ->
          List.of(choice((FieldBinding<Enum<?>>) binding, List.copyOf(choice.options())));
      case ReferenceType reference ->
          ReferenceControls.one((FieldBinding<Integer>) binding, reference, library);
      case ReferenceListType list ->
          ReferenceControls.several((FieldBinding<Ids>) binding, list.element(), library);
      case SimpleType<?> _ when type.equals(SimpleType.SWITCH) ->
          List.of(checkBox((FieldBinding<Boolean>) binding, true));
      case SimpleType<?> _ when type.equals(SimpleType.TEXT) ->
          List.of(text((FieldBinding<String>) binding));
      case SimpleType<?> _ when type.equals(SimpleType.OPAQUE_COLOUR) ->
          List.of(colour((FieldBinding<Rgba>) binding));
      case SimpleType<?> _ when type.equals(SimpleType.COLOUR) ->
          List.of(colour((FieldBinding<Rgba>) binding), opacity((FieldBinding<Rgba>) binding));
      default -> List.of();
    };
  }

  /** Gives a control the field's name as its id, and its words for assistive technology. */
  static <N extends Node> N named(N control, FieldBinding<?> binding) {
    control.setId(Formatting.slug(name(binding)));
    control.setAccessibleText(name(binding));
    control.setAccessibleHelp(binding.field().description());
    return control;
  }

  /** Such as "light inner angle". */
  private static String name(FieldBinding<?> binding) {
    return Spelling.words(binding.field().name()).replace('.', ' ');
  }

  private static List<Node> number(FieldBinding<Number> binding, NumberType<?> type) {
    NumberField field =
        new NumberField(
                binding.context(),
                name(binding),
                type.step(),
                change ->
                    new SetField<>(
                        binding.targets(),
                        binding.field(),
                        change.isRelative() ? (Number) change.operand() : type.of(change.operand()),
                        change.operation()))
            .withUnit(type.unit());
    binding.onShow(value -> field.show(NumberType.widened(value), binding.isMixed()));
    if (type.whole() || (type.max() - type.min()) / type.step() > LONGEST_SLIDER) {
      return List.of(field.node());
    }
    EditSlider slider =
        new EditSlider(
            binding.context().editor(),
            name(binding),
            type.min(),
            type.max(),
            to -> binding.set(type.of(to)));
    binding.onShow(value -> slider.show(value.doubleValue()));
    return List.of(slider.node(), Controls.styled(field.node(), "narrow"));
  }

  private static <T> List<Node> tuple(FieldBinding<T> binding) {
    TupleType<T> type = (TupleType<T>) binding.field().type();
    return IntStream.range(0, type.letters().length())
        .<Node>mapToObj(part -> {
          String letter = type.letters().substring(part, part + 1).toUpperCase(Locale.ROOT);
          NumberField field =
              new NumberField(
                      binding.context(),
                      name(binding) + " " + letter,
                      type.step(),
                      change ->
                          new SetField<>(
                              binding.targets(),
                              binding.field().part(part),
                              change.operand(),
                              change.operation()))
                  .withLetter(letter);
          binding.onShow(
              value -> field.show(type.numbers().apply(value)[part], binding.isMixed(part)));
          return field.node();
        })
        .toList();
  }

  private static Node choice(FieldBinding<Enum<?>> binding, List<Enum<?>> options) {
    ComboBox<Enum<?>> box = named(Controls.comboBox("", options, Formatting::title), binding);
    box.setMinWidth(0);
    binding.onShow(value -> box.setValue(binding.isMixed() ? null : value));
    box.valueProperty()
        .subscribe((_, chosen) -> {
          if (chosen != null) {
            binding.apply(chosen);
          }
        });
    return withMixedLabel(box, binding);
  }

  /** It is ticked while the value is {@code whenTicked}. */
  public static CheckBox checkBox(FieldBinding<Boolean> binding, boolean whenTicked) {
    CheckBox box = named(new CheckBox(), binding);
    binding.onShow(value -> {
      box.setSelected(value == whenTicked && !binding.isMixed());
      box.setIndeterminate(binding.isMixed());
    });
    box.setOnAction(_ -> binding.apply(box.isSelected() == whenTicked));
    return box;
  }

  private static Node text(FieldBinding<String> binding) {
    CommitField text =
        new CommitField(name(binding), binding::apply, binding.context().focusViewport());
    text.field().setPrefWidth(0);
    binding.onShow(value -> {
      text.show(binding.isMixed() ? "" : Formatting.oneLine(value));
      text.field().setPromptText(binding.isMixed() ? "mixed" : "");
    });
    return Controls.growing(named(text.field(), binding));
  }

  private static Node colour(FieldBinding<Rgba> binding) {
    ColourPicker picker =
        new ColourPicker(
            binding.context().editor(), binding.field().name().startsWith("light."), binding::set);
    binding.onShow(colour -> picker.show(colour, binding.isMixed()));
    return named(picker.node(), binding);
  }

  private static Node opacity(FieldBinding<Rgba> binding) {
    NumberField field =
        new NumberField(
                binding.context(),
                name(binding) + " opacity",
                0.005,
                change ->
                    binding.update(colour ->
                        colour.withAlpha(
                            (float)
                                Math.clamp(
                                    change.applyTo(Decimals.widened(colour.alpha())), 0, 1))))
            .withLetter("A");
    binding.onShow(colour -> {
      field.show(Decimals.widened(colour.alpha()), binding.isMixed());
      // Its edit sets a whole colour, which would replace those of the other nodes.
      field.node().setDisable(binding.isMixed());
    });
    return Controls.styled(field.node(), "narrow");
  }

  /** Covers a drop-down's value, but not its arrow, while the nodes differ in it. */
  private static Node withMixedLabel(Region control, FieldBinding<?> binding) {
    Label label = Controls.growing(Controls.label("mixed", "mixed-label"));
    label.setMouseTransparent(true);
    StackPane.setMargin(label, new Insets(2, 26, 2, 2));
    binding.onShow(_ -> label.setVisible(binding.isMixed()));
    StackPane both = Controls.growing(new StackPane(control, label));
    both.setMinWidth(0);
    both.setPrefWidth(0);
    return both;
  }
}
