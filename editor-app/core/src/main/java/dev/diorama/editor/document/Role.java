package dev.diorama.editor.document;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.Bounds;
import java.util.Locale;

/** What an empty node stands for, as its {@code extras.diorama.role} says. */
public enum Role {
  /** A place and a heading, such as a spawn point. */
  MARKER,
  /** The {@link #BOX} under the node's transform, such as a trigger. */
  VOLUME;

  /** A unit cube, so that a volume's size is its scale, which every importer keeps. */
  public static final Bounds BOX = new Bounds(-0.5f, -0.5f, -0.5f, 0.5f, 0.5f, 0.5f);

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean isOf(JsonObject node) {
    return ExtrasValue.ROLE.in(node) instanceof Json.Text(String word)
        && word.equalsIgnoreCase(name());
  }

  /** The JSON of a new node that has this role. */
  public JsonObject node() {
    return ExtrasValue.ROLE.set(JsonObject.EMPTY, Json.of(word()));
  }
}
