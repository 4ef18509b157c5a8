package dev.diorama.editor.export.usd;

import dev.diorama.assets.model.Model;
import dev.diorama.assets.usd.UsdzWriter;
import dev.diorama.editor.export.ExportTarget;

/** The meshes as they are drawn, with what UsdPreviewSurface can hold of their materials. */
public enum UsdzTarget implements ExportTarget {
  INSTANCE;

  @Override
  public Model prepare(Model flattened, Context context) {
    context.cautionOf(UsdzWriter.losses(flattened));
    return flattened;
  }
}
