package dev.diorama.editor.workspace;

import dev.diorama.assets.DiskCache;
import dev.diorama.assets.Progress;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.ExportTarget;
import dev.diorama.editor.export.PreparedExport;
import dev.diorama.editor.export.gltf.GltfTarget;
import dev.diorama.editor.export.godot.GodotTarget;
import dev.diorama.editor.export.obj.ObjTarget;
import dev.diorama.editor.export.usd.UsdzTarget;
import dev.diorama.editor.export.web.WebTarget;

/** Which target serves which export. */
public final class ExportTargets {
  private ExportTargets() {}

  /** Does all but the writing. Call it from a worker. */
  public static PreparedExport prepare(Export export, DiskCache textures, Progress progress) {
    return export.prepare(of(export), textures, progress);
  }

  private static ExportTarget of(Export export) {
    return switch (export.format()) {
      case OBJ -> ObjTarget.INSTANCE;
      case USDZ -> UsdzTarget.INSTANCE;
      case GLB, GLTF, HTML ->
          switch (export.options().reader()) {
            case ANY -> GltfTarget.INSTANCE;
            case WEB -> WebTarget.INSTANCE;
            case GODOT -> GodotTarget.INSTANCE;
          };
    };
  }
}
