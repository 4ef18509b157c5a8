package dev.diorama.editor.value;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.References;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Rows of one kind. One that is gone leaves -1, and a lone name stands for a list of one. */
public record ReferenceListType(ReferenceType element) implements ValueType<Ids> {
  /** Puts several rows in one's place in a list, and leaves a lone reference as it is. */
  public record OneToMany(BiFunction<Kind, Integer, IntStream> all)
      implements References.Renumbering {
    @Override
    public int apply(Kind kind, int row) {
      return row;
    }
  }

  @Override
  public String description() {
    return "a list of %ss".formatted(element.noun());
  }

  @Override
  public Json write(Ids rows, Naming naming) {
    return Json.array(rows.stream().mapToObj(row -> element.write(row, naming)));
  }

  @Override
  public Ids read(JsonCursor json, Naming naming) {
    List<JsonCursor> names = json.value() instanceof Json.Text ? List.of(json) : json.elements();
    return Ids.of(names.stream().mapToInt(name -> element.read(name, naming)));
  }

  @Override
  public Ids empty() {
    return Ids.EMPTY;
  }

  @Override
  public boolean hasReferences() {
    return true;
  }

  @Override
  public Ids renumbered(Ids rows, References.Renumbering renumbering) {
    IntList renumbered = new IntList();
    rows.forEach(row -> {
      if (row >= 0 && renumbering instanceof OneToMany many) {
        many.all().apply(element.kind(), row).forEach(renumbered::add);
      } else {
        renumbered.add(row < 0 ? row : renumbering.apply(element.kind(), row));
      }
    });
    Ids others = renumbered.toIds();
    return others.equals(rows) ? rows : others;
  }

  @Override
  public long bytes(Ids rows) {
    return 32 + 4L * rows.size();
  }
}
