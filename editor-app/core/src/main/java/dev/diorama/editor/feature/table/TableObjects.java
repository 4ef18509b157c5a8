package dev.diorama.editor.feature.table;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.document.Role;
import dev.diorama.editor.feature.lighting.AddLight;
import dev.diorama.editor.feature.recipe.Variant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;

/**
 * What a table's rows can name besides models: markers, volumes and lights. The rows with one type
 * of light share its glTF entry, which the table keeps from one version of its file to the next.
 */
final class TableObjects {
  /** In metres, to what a light is to light. */
  private static final double LIGHT_DISTANCE = 3;

  /** {@code variant} is a bare node's, and {@code rotation} comes before the row's own turn. */
  record Placeable(Variant variant, Quaterniondc rotation) {
    static Placeable of(Variant variant) {
      return new Placeable(variant, new Quaterniond());
    }
  }

  private final Draft draft;
  private final Ids earlierLights;
  private final Map<Light.Type, Integer> lights = new EnumMap<>(Light.Type.class);

  TableObjects(Draft draft, Ids earlierLights) {
    this.draft = draft;
    this.earlierLights = earlierLights;
  }

  static Stream<String> names() {
    return Stream.concat(
        Stream.of(Role.values()).map(Role::word),
        Stream.of(Light.Type.values()).map(AddLight::title));
  }

  /** In any letter case. A light that is new is added to the draft. */
  Optional<Placeable> named(String name) {
    return Stream.concat(
            Stream.of(Role.values())
                .filter(role -> name.equalsIgnoreCase(role.word()))
                .map(TableObjects::withRole),
            Stream.of(Light.Type.values())
                .filter(type -> name.equalsIgnoreCase(AddLight.title(type)))
                .map(this::withLight))
        .findFirst();
  }

  /** Those that have been asked for. */
  Ids lights() {
    return Ids.of(lights.values().stream().mapToInt(id -> id));
  }

  private static Placeable withRole(Role role) {
    return Placeable.of(new Variant(-1, List.of(), role.node().object(ExtrasValue.EXTRAS)));
  }

  private Placeable withLight(Light.Type type) {
    int light = lights.computeIfAbsent(type, this::light);
    return new Placeable(
        new Variant(-1, List.of(), JsonObject.EMPTY, light), AddLight.rotation(type));
  }

  private int light(Light.Type type) {
    String name = AddLight.title(type);
    Table all = draft.before().model().table(Kind.LIGHT);
    return earlierLights.stream()
        .filter(id -> all.has(id) && all.get(id).name().equals(name))
        .findFirst()
        .orElseGet(() ->
            draft
                .model()
                .add(
                    Kind.LIGHT,
                    AddLight.light(type, LIGHT_DISTANCE)
                        .writtenOver(JsonObject.EMPTY.with("name", name))));
  }
}
