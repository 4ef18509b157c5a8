package dev.diorama.assets.model;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonObject;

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
}
