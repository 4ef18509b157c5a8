package dev.diorama.editor.workspace.script;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Command;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Feature;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.SetField;
import dev.diorama.editor.feature.FeatureRegistry;
import dev.diorama.editor.project.Join;
import dev.diorama.editor.project.Paste;
import dev.diorama.editor.project.Resolve;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.RecordType;
import dev.diorama.editor.value.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Every command by its name, and each as JSON: {@code {"do": NAME, ARGUMENT: VALUE, ...}}. */
public final class CommandRegistry {
  private static final String NAME = "do";

  /** Some commands and fields under one heading of the reference. */
  public record Chapter(
      String title, List<Class<? extends Command>> commands, List<Field<?>> fields) {}

  private final List<Feature> features;
  private final Map<String, Class<? extends Command>> byName = new LinkedHashMap<>();

  /** {@code drawing} are the commands that need the renderer, which this module does not have. */
  public CommandRegistry(List<Class<? extends Command>> drawing) {
    features =
        Stream.of(
                List.of(
                    feature(
                        "Fields and queries",
                        List.of(
                            SetArguments.class,
                            Get.class,
                            Find.class,
                            CastRay.class,
                            Measure.class,
                            ListLibrary.class,
                            Undo.class,
                            Redo.class))),
                FeatureRegistry.ALL,
                List.of(
                    feature("Merging", List.of(ListConflicts.class, Resolve.class)),
                    feature(
                        "Files",
                        List.of(
                            Join.class,
                            Paste.class,
                            ExportScene.class,
                            ExportTable.class,
                            ExportHeightmap.class)),
                    feature("Drawing", drawing)))
            .flatMap(List::stream)
            .filter(feature -> !feature.commands().isEmpty())
            .toList();
    features.forEach(feature -> feature.commands().forEach(type -> byName.put(name(type), type)));
  }

  private static Feature feature(String title, List<Class<? extends Command>> commands) {
    return new Feature(title, List.of(), List::of, List.of(), commands);
  }

  public static String name(Class<? extends Command> type) {
    Doc doc = type.getAnnotation(Doc.class);
    String words =
        doc == null || doc.label().isEmpty() ? Spelling.words(type.getSimpleName()) : doc.label();
    return words.toLowerCase(Locale.ROOT).replace(' ', '-');
  }

  /** A family of fields, such as a node's properties, is listed as one example of it. */
  public List<Chapter> chapters() {
    return features.stream()
        .map(feature ->
            new Chapter(
                feature.title(),
                feature.commands(),
                Stream.concat(
                        feature.fields().get().stream(),
                        feature.families().stream().map(Feature.Family::example))
                    .toList()))
        .toList();
  }

  /** It refuses a name or an argument that it does not know, with the nearest that it does. */
  public Command read(Json json, Naming naming) {
    if (!(json instanceof JsonObject object)
        || !(object.get(NAME) instanceof Json.Text(String name))) {
      throw new Refusal(
          "A command is an object whose member \"do\" has its name, such as {\"do\": \"place\", \"model\": \"cube\"}.");
    }
    Class<? extends Command> type = byName.get(name);
    if (type == null) {
      throw Spelling.unknown(name, "command", byName.keySet().stream());
    }
    Command command = RecordType.of(type).read(JsonCursor.of("", object.without(NAME)), naming);
    return command instanceof SetArguments set ? set.command(naming) : command;
  }

  @SuppressWarnings("unchecked")
  public static JsonObject write(Command command, Document document, Naming naming) {
    Command plain =
        command instanceof SetField<?> set ? SetArguments.of(set, document, naming) : command;
    return JsonObject.EMPTY
        .with(NAME, name(plain.getClass()))
        .filledFrom(RecordType.of((Class<Command>) plain.getClass()).write(plain, naming));
  }
}
