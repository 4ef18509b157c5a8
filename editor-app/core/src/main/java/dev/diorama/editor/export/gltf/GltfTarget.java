package dev.diorama.editor.export.gltf;

import dev.diorama.assets.gltf.GpuInstancing;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.export.ExportTarget;

/** The scene as it is, GPU-instanced where that is asked for. */
public enum GltfTarget implements ExportTarget {
  INSTANCE;

  @Override
  public Model prepare(Model flattened, Context context) {
    if (context.instanceable().isEmpty()) {
      return flattened;
    }
    context.cautionOf(GpuInstancing.losses(flattened, context.instanceable()));
    return GpuInstancing.batch(flattened, context.instanceable());
  }
}
