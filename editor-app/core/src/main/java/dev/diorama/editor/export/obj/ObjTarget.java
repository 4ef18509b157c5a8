package dev.diorama.editor.export.obj;

import dev.diorama.assets.model.Model;
import dev.diorama.assets.obj.ObjWriter;
import dev.diorama.editor.export.ExportTarget;

/** The meshes as they are drawn, with what OBJ can hold of their materials. */
public enum ObjTarget implements ExportTarget {
  INSTANCE;

  @Override
  public Model prepare(Model flattened, Context context) {
    context.cautionOf(ObjWriter.losses(flattened));
    return flattened;
  }
}
