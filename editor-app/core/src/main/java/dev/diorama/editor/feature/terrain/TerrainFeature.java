package dev.diorama.editor.feature.terrain;

import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Feature;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.feature.recipe.SurfaceFields;
import dev.diorama.editor.value.ReferenceType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The fields and commands of terrains. */
public final class TerrainFeature {
  private static final Pattern LAYER_FIELD = Pattern.compile("layer([1-8])\\.\\w+");

  public static final Feature FEATURE =
      new Feature(
          "Terrain",
          List.of(Terrain.COMPONENT, Terrain.HEIGHTS, Terrain.PAINT),
          TerrainFeature::fields,
          List.of(
              new Feature.Family(
                  new Field<>(
                      "layer1.texture",
                      "Texture",
                      "The texture of a terrain's first layer. Every member of the layers from 1 to 8 is a field in this way.",
                      EntityType.NODE,
                      ReferenceType.TEXTURE,
                      FieldAccess.of((_, _) -> null, (_, _, _) -> {})),
                  TerrainFeature::layerField)),
          List.of(AddTerrain.class, Sculpt.class, PaintTerrain.class));

  private TerrainFeature() {}

  private static List<Field<?>> fields() {
    return Field.ofRecord(
        "terrain.", EntityType.NODE, Terrain.class, FieldAccess.of(Terrain.COMPONENT));
  }

  /**
   * The fields of a layer, which are called {@code layer1.texture} and so on. {@code number} counts
   * from 1.
   */
  public static List<Field<?>> layerFields(int number) {
    return SurfaceFields.of(
        "layer" + number + ".",
        Layer.class,
        FieldAccess.of(Terrain.COMPONENT)
            .part(
                terrain ->
                    number <= terrain.layers().size() ? terrain.layers().get(number - 1) : null,
                (terrain, layer) -> {
                  List<Layer> layers = new ArrayList<>(terrain.layers());
                  layers.set(number - 1, layer);
                  return terrain.with(List.copyOf(layers));
                }));
  }

  private static @Nullable Field<?> layerField(String name) {
    Matcher parts = LAYER_FIELD.matcher(name);
    return parts.matches()
        ? Field.named(name, layerFields(Integer.parseInt(parts.group(1))))
        : null;
  }
}
