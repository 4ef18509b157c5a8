package dev.diorama.editor.feature.recipe;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.value.Ref;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What some of a recipe's instances have in common.
 *
 * @param model a library model, or -1 for a bare node
 * @param properties their extras, over the model's defaults
 * @param light the one that their roots have, or -1
 */
public record Variant(
    @Ref(model = true) int model,
    List<Part> parts,
    JsonObject properties,
    @Ref(Kind.LIGHT) int light) {
  public Variant(int model, List<Part> parts, JsonObject properties) {
    this(model, parts, properties, -1);
  }

  /**
   * How one row differs from the model's.
   *
   * @param row of the template; -1 for the bare node
   * @param mesh -1 for the template's own
   */
  public record Part(@Ref int row, @Ref(Kind.MESH) int mesh, Look look) {}

  public static Variant of(int model) {
    return new Variant(model, List.of(), JsonObject.EMPTY);
  }

  /** The parts of a model that has the same change on every material slot. */
  public static List<Part> dressed(Document document, int model, UnaryOperator<SlotLook> change) {
    return document.subtrees(Ids.of(model)).stream()
        .filter(row -> document.nodes().mesh(row) >= 0)
        .mapToObj(row -> {
          int slots = document.model().mesh(document.nodes().mesh(row)).size();
          return new Part(
              row,
              -1,
              new Look(
                  IntStream.range(0, slots)
                      .mapToObj(slot -> change.apply(document.look(row).slot(slot)))
                      .toList()));
        })
        .toList();
  }

  /** Whether it changes the glTF members of its instances' roots. */
  boolean hasMembers() {
    return !properties.isEmpty() || light >= 0;
  }

  /** A root's members, from those of its template. */
  JsonObject membersOver(JsonObject template) {
    JsonObject members = template.update(ExtrasValue.EXTRAS, properties::filledFrom);
    return light < 0 ? members : Light.attach(members, light);
  }

  @Nullable Part part(int row) {
    for (Part part : parts) {
      if (part.row() == row) {
        return part;
      }
    }
    return null;
  }
}
