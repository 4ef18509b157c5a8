package dev.diorama.editor.feature.scatter;

import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Feature;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The fields and commands of scatters and galleries. */
public final class ScatterFeature {
  private static final String PREFIX = "scatter.";

  /** A gallery's pictures decide these. */
  private static final Set<String> NOT_OF_GALLERIES =
      Set.of(PREFIX + "rows", PREFIX + "count", PREFIX + "textures");

  public static final Feature FEATURE =
      new Feature(
          "Scatters and galleries",
          List.of(Scattering.COMPONENT),
          ScatterFeature::fields,
          List.of(),
          List.of(
              Scatter.class,
              AddFence.class,
              PaintScatter.class,
              EraseScattered.class,
              AddGallery.class));

  private ScatterFeature() {}

  private static List<Field<?>> fields() {
    FieldAccess<Scattering> any = FieldAccess.of(Scattering.COMPONENT);
    List<Field<?>> ofScatters = fields(any.where(scatter -> scatter.gallery() == null));
    return fields(any).stream()
        .<Field<?>>map(field ->
            NOT_OF_GALLERIES.contains(field.name()) ? Field.named(field.name(), ofScatters) : field)
        .toList();
  }

  private static List<Field<?>> fields(FieldAccess<Scattering> scatter) {
    FieldAccess<ScatterLayout> layout =
        scatter.part(Scattering::layout, (whole, part) -> whole.with("layout", part));
    List<Field<?>> own = Field.ofRecord(PREFIX, EntityType.NODE, Scattering.class, scatter);
    return Stream.of(
            own.subList(0, 1),
            ofLayout(ScatterLayout.Area.class, layout),
            Field.ofRecord(
                PREFIX,
                EntityType.NODE,
                Habitat.class,
                scatter
                    .where(whole -> whole.layout() instanceof ScatterLayout.Area)
                    .part(Scattering::habitat, (whole, part) -> whole.with("habitat", part))),
            ofLayout(ScatterLayout.Along.class, layout),
            ofLayout(ScatterLayout.Path.class, layout),
            ofLayout(ScatterLayout.Grid.class, layout),
            ofLayout(ScatterLayout.Ring.class, layout),
            own.subList(1, own.size()),
            Field.ofRecord(
                "gallery.",
                EntityType.NODE,
                Scattering.Gallery.class,
                scatter.part(Scattering::gallery, (whole, part) -> whole.with("gallery", part))))
        .flatMap(List::stream)
        .toList();
  }

  private static <L extends ScatterLayout> List<Field<?>> ofLayout(
      Class<L> kind, FieldAccess<ScatterLayout> layout) {
    return Field.ofRecord(PREFIX, EntityType.NODE, kind, layout.as(kind));
  }
}
