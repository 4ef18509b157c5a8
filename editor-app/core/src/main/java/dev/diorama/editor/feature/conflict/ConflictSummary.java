package dev.diorama.editor.feature.conflict;

import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.References;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.feature.preset.Preset;
import dev.diorama.editor.value.Spelling;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A conflict in users' words.
 *
 * @param key what {@code resolve} knows it by
 * @param node the live node that it is about, to show in the viewport; else -1
 * @param subject such as "door"
 * @param field such as "position"; empty if one side deleted the subject
 */
public record ConflictSummary(
    String key, int node, String subject, String field, String ours, String theirs) {
  public static List<ConflictSummary> all(Document document, EditContext context) {
    UnaryOperator<String> names = key -> name(key, document, context);
    return Conflict.all(document).stream()
        .mapToObj(row -> {
          Conflict conflict = Objects.requireNonNull(Conflict.COMPONENT.get(document, row));
          int target = node(document, conflict.entity(), conflict.row(document, context));
          return of(
              Keys.text(document.key(EntityType.CONFLICT, row)),
              target >= 0 && document.isLive(target) ? target : -1,
              conflict,
              names);
        })
        .toList();
  }

  /** {@code names} gives what a key stands for, and any other text as it is. */
  public static ConflictSummary of(
      String key, int node, Conflict conflict, UnaryOperator<String> names) {
    Function<Conflict.Version, String> words =
        side ->
            conflict.path().isEmpty()
                ? (side.json() == null ? "deleted" : "kept")
                : RecordDescriber.value(conflict.path(), side.json(), names);
    return new ConflictSummary(
        key,
        node,
        conflict.entity().equals(EntityType.SETTINGS)
            ? Spelling.words(conflict.of())
            : names.apply(conflict.of()),
        RecordDescriber.field(conflict.path()),
        words.apply(conflict.ours()),
        words.apply(conflict.theirs()));
  }

  /** A node itself, or the first that has a light or a camera; else -1. */
  private static int node(Document document, EntityType type, int row) {
    Kind kind = type.gltf();
    if (kind != Kind.LIGHT && kind != Kind.CAMERA) {
      return kind == Kind.NODE ? row : -1;
    }
    IntStream.Builder nodes = IntStream.builder();
    document.nodes().rests().forEachRow(nodes);
    return nodes
        .build()
        .filter(node ->
            document.isLive(node)
                && References.to(kind, Kind.NODE, document.nodes().rest(node)).stream()
                    .anyMatch(id -> id == row))
        .findFirst()
        .orElse(-1);
  }

  private static String name(String text, Document document, EditContext context) {
    long key = Keys.parse(text);
    if (key == 0) {
      return text;
    }
    for (EntityType type : EntityType.ALL) {
      int row = context.find(document, type, key);
      Kind kind = type.gltf();
      if (row >= 0 && kind == Kind.NODE) {
        return document
            .library()
            .model(row)
            .map(LibraryModel::name)
            .orElse(NodeNames.of(document, row));
      } else if (row >= 0 && node(document, type, row) >= 0) {
        return "the %s of %s"
            .formatted(type.name(), NodeNames.of(document, node(document, type, row)));
      } else if (document.has(type, row)) {
        String name =
            kind != null
                ? document.model().table(kind).get(row).name()
                : type.equals(EntityType.PRESET)
                    ? Objects.requireNonNull(Preset.COMPONENT.get(document, row)).name()
                    : "";
        return name.isEmpty() ? "a " + type.name() : name;
      }
    }
    return text;
  }

  public String sentence() {
    return "%s: ours is %s, and theirs is %s"
        .formatted(field.isEmpty() ? subject : subject + ", " + field, ours, theirs);
  }
}
