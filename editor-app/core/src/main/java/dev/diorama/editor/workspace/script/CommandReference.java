package dev.diorama.editor.workspace.script;

import dev.diorama.assets.Blob;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.editor.document.Command;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Member;
import dev.diorama.editor.value.RecordType;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every command and field, described from their declarations: as Markdown, and as JSON. */
public record CommandReference(CommandRegistry registry) {
  public String markdown() {
    StringBuilder page =
        new StringBuilder(
            "# Commands and fields\n\nThis page is what `diorama commands` prints. [Scripting](scripting.md) says how to send commands.\n");
    for (CommandRegistry.Chapter chapter : registry.chapters()) {
      page.append("\n## ").append(chapter.title()).append('\n');
      chapter.commands().forEach(command -> describe(command, page));
      if (!chapter.fields().isEmpty()) {
        page.append(
            "\n### Fields\n\n| field | of | value | meaning |\n| --- | --- | --- | --- |\n");
        chapter
            .fields()
            .forEach(field ->
                page.append(
                    row(
                        "`" + field.name() + "`",
                        owner(field),
                        field.type().description(),
                        field.description())));
      }
    }
    return page.toString();
  }

  private static void describe(Class<? extends Command> command, StringBuilder page) {
    page.append(
        "\n### `%s`\n\n%s\n".formatted(CommandRegistry.name(command), description(command)));
    List<Member> arguments = RecordType.of(command).members();
    if (!arguments.isEmpty()) {
      page.append("\n| argument | value | default | meaning |\n| --- | --- | --- | --- |\n");
      arguments.forEach(each ->
          page.append(
              row(
                  "`" + each.name() + "`",
                  each.type().description(),
                  each.isRequired() ? "required" : each.doc().otherwise(),
                  each.doc().value())));
    }
  }

  private static String row(String... cells) {
    return Stream.of(cells)
        .map(cell -> cell.replace("|", "\\|"))
        .collect(Collectors.joining(" | ", "| ", " |\n"))
        .replace("|  |", "| |")
        .replace("|  |", "| |");
  }

  private static String description(Class<? extends Command> command) {
    return command.getAnnotation(Doc.class).value();
  }

  private static String owner(Field<?> field) {
    return field.entity().equals(EntityType.SETTINGS) ? "project" : field.entity().name();
  }

  public JsonObject json() {
    List<CommandRegistry.Chapter> chapters = registry.chapters();
    return JsonObject.EMPTY
        .with(
            "commands",
            Json.array(
                chapters.stream()
                    .flatMap(chapter -> chapter.commands().stream())
                    .map(command ->
                        JsonObject.EMPTY
                            .with("name", CommandRegistry.name(command))
                            .with("description", description(command))
                            .with(
                                "arguments",
                                Json.array(
                                    RecordType.of(command).members().stream()
                                        .map(CommandReference::json))))))
        .with(
            "fields",
            Json.array(
                chapters.stream()
                    .flatMap(chapter -> chapter.fields().stream())
                    .map(field ->
                        JsonObject.EMPTY
                            .with("name", field.name())
                            .with("of", owner(field))
                            .with("type", field.type().description())
                            .with("description", field.description()))));
  }

  private static JsonObject json(Member argument) {
    return JsonObject.EMPTY
        .with("name", argument.name())
        .with("type", argument.type().description())
        .with("required", Json.of(argument.isRequired()))
        .with(
            "default",
            argument.doc().otherwise().isEmpty()
                ? null
                : JsonText.parse(Blob.of(argument.doc().otherwise())))
        .with("description", argument.doc().value());
  }
}
