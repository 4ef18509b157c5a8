package dev.diorama.assets.model;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import java.util.List;
import java.util.stream.Stream;

/**
 * A list of root nodes. Scenes may share nodes.
 *
 * @param rest its name, extras and extensions
 */
public record Scene(Ids roots, JsonObject rest) {
  public Scene(Ids roots) {
    this(roots, JsonObject.EMPTY);
  }

  public Scene withRoots(Ids others) {
    return new Scene(others, rest);
  }

  /** This scene with the references in its extensions renumbered. Its roots stay as they are. */
  public Scene renumbered(References.Renumbering renumbering) {
    return new Scene(
        roots, References.rewriteScene(JsonCursor.of("", rest), renumbering.asRewriting()));
  }

  /**
   * This scene with the extensions of one that is joined into it. Their lists, such as those of
   * audio emitters, are put end to end. Of any other member, this scene's wins.
   */
  public Scene withExtensionsOf(Scene other) {
    JsonObject extensions = rest.object("extensions");
    JsonObject others = other.rest.object("extensions");
    for (String name : others.keys()) {
      for (String member :
          References.isCarried(name) ? others.object(name).keys() : List.<String>of()) {
        if (extensions.object(name).get(member) instanceof Json.Array(List<Json> own)
            && others.object(name).get(member) instanceof Json.Array(List<Json> more)) {
          extensions =
              extensions.update(
                  name,
                  extension ->
                      extension.with(
                          member, Json.array(Stream.concat(own.stream(), more.stream()))));
        }
      }
    }
    return new Scene(
        roots,
        rest.with("extensions", extensions.isEmpty() ? null : extensions)
            .filledFrom(other.rest.without("name", "extras")));
  }
}
