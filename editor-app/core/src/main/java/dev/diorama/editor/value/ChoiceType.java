package dev.diorama.editor.value;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** One of an enum's constants, spelled in lower case with hyphens. */
public record ChoiceType<E extends Enum<E>>(List<E> options) implements ValueType<E> {
  public static <E extends Enum<E>> ChoiceType<E> of(Class<E> type) {
    return new ChoiceType<>(List.of(type.getEnumConstants()));
  }

  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  @Override
  public String description() {
    return options.stream().map(each -> '"' + word(each) + '"').collect(Collectors.joining(" or "));
  }

  @Override
  public Json write(E value, Naming naming) {
    return Json.of(word(value));
  }

  @Override
  public E read(JsonCursor json, Naming naming) {
    String given = json.text().replace('_', '-');
    return options.stream()
        .filter(each -> word(each).equalsIgnoreCase(given))
        .findFirst()
        .orElseThrow(() -> json.mustBe(description()));
  }
}
