package dev.diorama.editor.feature.decal;

import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Feature;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import java.util.List;
import java.util.stream.Stream;

/** The fields and commands of decals and text. */
public final class DecalFeature {
  public static final Feature FEATURE =
      new Feature(
          "Decals and text",
          List.of(Decal.COMPONENT, Lettering.COMPONENT),
          DecalFeature::fields,
          List.of(),
          List.of(AddDecal.class, AddText.class));

  private DecalFeature() {}

  private static List<Field<?>> fields() {
    return Stream.of(
            Decal.fields(),
            Field.ofRecord(
                "text.", EntityType.NODE, Lettering.class, FieldAccess.of(Lettering.COMPONENT)))
        .flatMap(List::stream)
        .toList();
  }
}
