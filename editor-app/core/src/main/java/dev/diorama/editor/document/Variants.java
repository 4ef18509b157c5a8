package dev.diorama.editor.document;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.value.SimpleType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * {@code KHR_materials_variants}. One is chosen by its name, which holds across the models of a
 * kit. The choice changes what is shown, and the export for Godot, which has no variants.
 */
public final class Variants {
  public static final ColumnComponent<String> CHOSEN =
      ColumnComponent.setting("variant", () -> SimpleType.TEXT);

  private static final String EXTENSION = "KHR_materials_variants";

  private Variants() {}

  public static List<String> names(Model model) {
    return model.table(Kind.VARIANT).ids().mapToObj(id -> name(model, id)).distinct().toList();
  }

  /** Empty if the meshes' own materials are shown. */
  public static String chosen(Document document) {
    return Objects.requireNonNullElse(CHOSEN.get(document, 0), "");
  }

  /** It refuses a name that no model has. */
  public static void choose(Draft draft, String name) {
    List<String> names = names(draft.before().model());
    if (!name.isEmpty() && !names.contains(name)) {
      throw new Refusal(
          "There is no variant named %s. There are: %s."
              .formatted(name, names.isEmpty() ? "none" : String.join(", ", names)));
    }
    CHOSEN.set(draft, 0, name.isEmpty() ? null : name);
  }

  /** A mesh's primitives, with the materials of the chosen variant. */
  public static List<Primitive> primitives(Document document, int mesh) {
    return primitives(document.model(), chosen(document), mesh);
  }

  /** The same for the variant of this name. */
  public static List<Primitive> primitives(Model model, String chosen, int mesh) {
    List<Primitive> primitives = new ArrayList<>(model.mesh(mesh));

    List<JsonCursor> slots = chosen.isEmpty() ? List.of() : model.primitives(mesh);
    for (int slot = 0; slot < slots.size(); slot++) {
      for (JsonCursor mapping : slots.get(slot).extension(EXTENSION).get("mappings").elements()) {
        if (mapping.get("variants").elements().stream()
            .anyMatch(id -> name(model, id.natural()).equals(chosen))) {
          Primitive own = primitives.get(slot);
          primitives.set(
              slot, new Primitive(own.shape(), mapping.get("material").natural(own.material())));
        }
      }
    }
    return primitives;
  }

  private static String name(Model model, int id) {
    String name = model.field(Kind.VARIANT, id).object().text("name");
    return name.isEmpty() ? "Variant " + (id + 1) : name;
  }
}
