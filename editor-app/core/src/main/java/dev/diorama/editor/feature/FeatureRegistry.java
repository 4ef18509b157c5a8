package dev.diorama.editor.feature;

import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Feature;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.feature.animation.AnimationFeature;
import dev.diorama.editor.feature.bake.BakeFeature;
import dev.diorama.editor.feature.conflict.Conflict;
import dev.diorama.editor.feature.decal.DecalFeature;
import dev.diorama.editor.feature.gameplay.GameplayFeature;
import dev.diorama.editor.feature.hierarchy.HierarchyFeature;
import dev.diorama.editor.feature.library.LibraryFeature;
import dev.diorama.editor.feature.lighting.LightingFeature;
import dev.diorama.editor.feature.material.MaterialFeature;
import dev.diorama.editor.feature.prefab.PrefabFeature;
import dev.diorama.editor.feature.preset.Preset;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.road.RoadFeature;
import dev.diorama.editor.feature.rooms.RoomsFeature;
import dev.diorama.editor.feature.scatter.ScatterFeature;
import dev.diorama.editor.feature.table.TableRecipe;
import dev.diorama.editor.feature.terrain.TerrainFeature;
import dev.diorama.editor.feature.tiles.TilesFeature;
import dev.diorama.editor.feature.transform.TransformFeature;
import dev.diorama.editor.value.Spelling;
import dev.diorama.editor.value.TupleType;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every feature, and through them every component, field and command that edits a document. */
public final class FeatureRegistry {
  public static final List<Feature> ALL =
      List.of(
          LibraryFeature.FEATURE,
          HierarchyFeature.FEATURE,
          TransformFeature.FEATURE,
          MaterialFeature.FEATURE,
          PrefabFeature.FEATURE,
          TerrainFeature.FEATURE,
          RoadFeature.FEATURE,
          DecalFeature.FEATURE,
          ScatterFeature.FEATURE,
          TableRecipe.FEATURE,
          Recipes.FEATURE,
          TilesFeature.FEATURE,
          RoomsFeature.FEATURE,
          GameplayFeature.FEATURE,
          LightingFeature.FEATURE,
          BakeFeature.FEATURE,
          AnimationFeature.FEATURE,
          Preset.FEATURE,
          Conflict.FEATURE);

  private FeatureRegistry() {}

  /** All that rows of this type can have, in the order of their stored members. */
  public static List<Component<?>> components(EntityType type) {
    return Stream.concat(
            Document.blank().components(type).stream(),
            ALL.stream()
                .flatMap(feature -> feature.components().stream())
                .filter(component -> component.entity().equals(type)))
        .toList();
  }

  /** Those with fixed names, in the order of the inspector's rows. */
  public static Collection<Field<?>> fields() {
    return FieldTable.BY_NAME.values();
  }

  /**
   * Finds a field, or a part of one such as {@code position.y}. An unknown name is refused, with
   * the closest as a suggestion. {@code T} is not checked.
   */
  @SuppressWarnings("unchecked")
  public static <T> Field<T> field(String name) {
    Field<?> found = find(name);
    int dot = name.lastIndexOf('.');
    Field<?> whole =
        found == null && dot > 0 && dot == name.length() - 2 ? find(name.substring(0, dot)) : null;
    if (whole != null
        && whole.type() instanceof TupleType<?> tuple
        && tuple.letters().contains(name.substring(dot + 1))) {
      found = whole.part(tuple.letters().indexOf(name.charAt(dot + 1)));
    }
    if (found == null) {
      throw Spelling.unknown(
          name,
          "field",
          Stream.concat(
              FieldTable.BY_NAME.keySet().stream(),
              Stream.of(GameplayFeature.property(name.substring(dot + 1)).name())
                  .filter(_ -> dot > 0)));
    }
    return (Field<T>) found;
  }

  private static @Nullable Field<?> find(String name) {
    Field<?> found = FieldTable.BY_NAME.get(name);
    return found != null
        ? found
        : ALL.stream()
            .flatMap(feature -> feature.families().stream())
            .<Field<?>>mapMulti(
                (family, out) -> Optional.ofNullable(family.find().apply(name)).ifPresent(out))
            .findFirst()
            .orElse(null);
  }

  /** Made when first asked for, which opening and exporting never do. */
  private static final class FieldTable {
    static final Map<String, Field<?>> BY_NAME = new LinkedHashMap<>();

    static {
      ALL.forEach(
          feature -> feature.fields().get().forEach(field -> BY_NAME.put(field.name(), field)));
    }
  }
}
