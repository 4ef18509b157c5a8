package dev.diorama.editor.value;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.References;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Some rows of each kind. One that is gone leaves -1. */
public record RowLists(Map<Kind, Ids> byKind) {
  public static ValueType<RowLists> type() {
    return Type.INSTANCE;
  }

  private enum Type implements ValueType<RowLists> {
    INSTANCE;

    @Override
    public String description() {
      return "lists of keys, by kind";
    }

    @Override
    public Json write(RowLists lists, Naming naming) {
      JsonObject json = JsonObject.EMPTY;
      for (Kind kind : Kind.values()) {
        Ids rows = lists.byKind.getOrDefault(kind, Ids.EMPTY);
        json = rows.isEmpty() ? json : json.with(member(kind), listOf(kind).write(rows, naming));
      }
      return json;
    }

    @Override
    public RowLists read(JsonCursor json, Naming naming) {
      Map<Kind, Ids> lists = new EnumMap<>(Kind.class);
      Stream.of(Kind.values())
          .filter(kind -> json.get(member(kind)).exists())
          .forEach(kind -> lists.put(kind, listOf(kind).read(json.get(member(kind)), naming)));
      return new RowLists(lists);
    }

    @Override
    public RowLists empty() {
      return new RowLists(Map.of());
    }

    @Override
    public boolean hasReferences() {
      return true;
    }

    @Override
    public RowLists renumbered(RowLists lists, References.Renumbering renumbering) {
      Map<Kind, Ids> others = new EnumMap<>(Kind.class);
      lists.byKind.forEach(
          (kind, rows) -> others.put(kind, listOf(kind).renumbered(rows, renumbering)));
      return others.equals(lists.byKind) ? lists : new RowLists(others);
    }

    @Override
    public long bytes(RowLists lists) {
      return 4L * lists.byKind.values().stream().mapToInt(Ids::size).sum();
    }

    private static String member(Kind kind) {
      return kind.name().toLowerCase(Locale.ROOT);
    }

    private static ReferenceListType listOf(Kind kind) {
      return new ReferenceListType(new ReferenceType(kind, false));
    }
  }
}
