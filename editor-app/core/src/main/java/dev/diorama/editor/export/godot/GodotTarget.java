package dev.diorama.editor.export.godot;

import dev.diorama.assets.model.Model;
import dev.diorama.editor.export.ExportTarget;

/** A glTF that is fitted to Godot's importer. */
public enum GodotTarget implements ExportTarget {
  INSTANCE;

  @Override
  public Model prepare(Model flattened, Context context) {
    return GodotConverter.prepare(
        flattened, context.variant(), context.warning(), context.progress());
  }
}
