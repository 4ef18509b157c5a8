package dev.diorama.editor.export.godot;

import dev.diorama.assets.model.Model;
import java.util.function.Consumer;

/** Fits a model to Godot's importer, of version 3 and 4 alike. docs/godot.md says how and why. */
public final class Godot {
  private Godot() {}

  /** The result is to be written as plain glTF: Godot reads no instancing and no compression. */
  public static Model prepare(Model flattened, Consumer<String> cautions) {
    Model named = GodotNames.disarm(GodotScene.alone(flattened, cautions), cautions);
    return GodotSubset.of(GodotNames.withOrders(GodotBodies.add(named, cautions)), cautions);
  }

  /** Whether the node of this name becomes a collision body, which is not drawn. */
  public static boolean isBody(String name) {
    return GodotBodies.isBody(name);
  }
}
