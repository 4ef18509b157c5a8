package dev.diorama.editor.export.web;

import dev.diorama.assets.model.Model;
import dev.diorama.assets.web.OptimizedModel;
import dev.diorama.editor.export.ExportTarget;

/** A glTF that is small, and quick for three.js to draw. */
public enum WebTarget implements ExportTarget {
  INSTANCE;

  @Override
  public Model prepare(Model flattened, Context context) {
    OptimizedModel optimized =
        context
            .options()
            .optimizer()
            .apply(
                flattened,
                context.instanceable(),
                context.anonymous(),
                context.textures(),
                context.progress());
    optimized.warnings().forEach(context.warning());
    return optimized.model();
  }
}
