package dev.diorama.editor.feature.material;

import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Feature;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.Variants;
import dev.diorama.editor.value.SimpleType;
import java.util.List;
import java.util.stream.Stream;

/** The fields and commands of materials and looks. */
public final class MaterialFeature {
  public static final Field<String> VARIANT =
      new Field<>(
          "variant",
          "Variant",
          "The KHR_materials_variants variant that is shown; empty for none. It changes no export.",
          EntityType.SETTINGS,
          SimpleType.TEXT,
          FieldAccess.of(
              (document, _) -> Variants.chosen(document),
              (draft, _, name) -> Variants.choose(draft, name)));

  public static final Feature FEATURE =
      new Feature(
          "Materials",
          List.of(Look.COMPONENT, Variants.CHOSEN),
          () ->
              Stream.of(LookFields.ALL.all(), MaterialFields.ALL, List.<Field<?>>of(VARIANT))
                  .flatMap(List::stream)
                  .toList(),
          List.of(LookFields.SLOTS),
          List.of(AddMaterial.class, OwnMaterial.class, KeepTextureSize.class, SwapTexture.class));

  private MaterialFeature() {}
}
