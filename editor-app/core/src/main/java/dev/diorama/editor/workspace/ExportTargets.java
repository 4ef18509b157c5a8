package dev.diorama.editor.workspace;

import dev.diorama.assets.DiskCache;
import dev.diorama.assets.Progress;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.ExportTarget;
import dev.diorama.editor.export.PreparedExport;
import dev.diorama.editor.export.gltf.GltfTarget;
import dev.diorama.editor.export.godot.GodotSceneExport;
import dev.diorama.editor.export.godot.GodotTarget;
import dev.diorama.editor.export.obj.ObjTarget;
import dev.diorama.editor.export.usd.UsdzTarget;
import dev.diorama.editor.export.web.WebTarget;
import java.util.function.Function;

/** Which target serves which export. */
public final class ExportTargets {
  private ExportTargets() {}

  /** Does all but the writing. Call it from a worker. */
  public static PreparedExport prepare(Export export, DiskCache textures, Progress progress) {
    Function<ExportTarget, PreparedExport> through =
        target -> export.prepare(target, textures, progress);
    return switch (export.format()) {
      case TSCN -> GodotSceneExport.prepare(export, textures, progress);
      case OBJ -> through.apply(ObjTarget.INSTANCE);
      case USDZ -> through.apply(UsdzTarget.INSTANCE);
      case GLB, GLTF, HTML ->
          through.apply(
              switch (export.options().reader()) {
                case ANY -> GltfTarget.INSTANCE;
                case WEB -> WebTarget.INSTANCE;
                case GODOT -> GodotTarget.INSTANCE;
              });
    };
  }
}
