package dev.diorama.editor.tool;

import dev.diorama.editor.document.Edit;

/** Something that is put on a surface: a model, a light, a marker or a volume. */
public interface Stamp {
  String title();

  /** {@code turn} is about its up axis, in degrees. */
  Edit at(SurfacePicker.SurfacePoint surface, double turn, boolean leaning);
}
