package dev.diorama.editor.document;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Numbering;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An export that is saved with the project, under a name.
 *
 * @param path from the project's folder, with slashes. Its suffix gives the format.
 * @param options as the export reads them
 * @param groups the nodes that go out, with all under them; none for the whole scene. One that has
 *     been deleted may be -1.
 */
public record Preset(String name, String path, JsonObject options, Ids groups, boolean onSave) {
  /** Their name among the document's preferences. */
  public static final String KEY = "presets";

  public static final int MAX_GROUPS = 1000;

  /** The one that was changed last comes last. */
  public static List<Preset> all(Document document) {
    return JsonCursor.of("preferences", document.preferences()).get(KEY).elements().stream()
        .map(preset -> read(preset, document.nodes().size()))
        .toList();
  }

  public static Optional<Preset> named(String name, Document document) {
    return all(document).stream().filter(preset -> preset.name.equals(name)).findFirst();
  }

  /** As the preferences hold them; null for none. */
  public static @Nullable Json json(Stream<Preset> presets) {
    List<Json> items = presets.map(Preset::write).toList();
    return items.isEmpty() ? null : new Json.Array(items);
  }

  /** With the nodes that have left each group. If they are too many, the group counts as gone. */
  public Preset withHeirs(Map<Integer, Ids> heirs, IntPredicate stays) {
    Ids all =
        Ids.of(
            groups.stream()
                .flatMap(group ->
                    heirs.containsKey(group)
                        ? IntStream.concat(
                            IntStream.of(group).filter(stays), heirs.get(group).stream())
                        : IntStream.of(group)));
    Ids without = Ids.of(groups.stream().map(group -> heirs.containsKey(group) ? -1 : group));
    return new Preset(name, path, options, all.size() <= MAX_GROUPS ? all : without, onSave);
  }

  Preset renumbered(Numbering order) {
    return new Preset(name, path, options, Ids.of(groups.stream().map(order::newId)), onSave);
  }

  private static Preset read(JsonCursor preset, int nodes) {
    return new Preset(
        preset.get("name").text(),
        preset.get("path").text(),
        preset.get("options").object(),
        Ids.of(
            preset.get("groups").elements().stream()
                .mapToInt(group -> group.integer() == -1 ? -1 : group.index(nodes, "nodes"))),
        preset.get("onSave").isTrue());
  }

  private Json write() {
    return JsonObject.EMPTY
        .with("name", name)
        .with("path", path)
        .with("options", options)
        .with("groups", Json.array(groups.stream().mapToObj(Json::of)))
        .with("onSave", Json.of(onSave));
  }
}
