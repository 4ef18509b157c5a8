package dev.diorama.editor.value;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.References;
import java.util.Objects;

/** A row of one kind, or -1 for none. */
public record ReferenceType(Kind kind, boolean isModel) implements ValueType<Integer> {
  public static final ReferenceType NODE = new ReferenceType(Kind.NODE, false);
  public static final ReferenceType MODEL = new ReferenceType(Kind.NODE, true);
  public static final ReferenceType TEXTURE = new ReferenceType(Kind.IMAGE, false);
  public static final ReferenceType MATERIAL = new ReferenceType(Kind.MATERIAL, false);
  public static final ReferenceType MESH = new ReferenceType(Kind.MESH, false);

  /** What users call it. */
  public String noun() {
    return isModel ? "model" : kind == Kind.IMAGE ? "texture" : ChoiceType.word(kind);
  }

  @Override
  public String description() {
    return "a " + noun();
  }

  @Override
  public Json write(Integer row, Naming naming) {
    return Objects.requireNonNullElse(
        row < 0 ? null : isModel ? naming.nameModel(row) : naming.name(kind, row),
        Json.Literal.NULL);
  }

  @Override
  public Integer read(JsonCursor json, Naming naming) {
    return !json.exists() ? -1 : isModel ? naming.findModel(json) : naming.find(kind, json);
  }

  @Override
  public Integer empty() {
    return -1;
  }

  @Override
  public boolean hasReferences() {
    return true;
  }

  @Override
  public Integer renumbered(Integer row, References.Renumbering renumbering) {
    int other = row < 0 ? -1 : renumbering.apply(kind, row);
    return other == row ? row : Integer.valueOf(other);
  }
}
