package dev.diorama.editor.viewport;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.bake.Bake;
import dev.diorama.editor.feature.bake.BakeLayout;
import dev.diorama.editor.feature.bake.Signatures;
import dev.diorama.editor.spatial.Lights;
import dev.diorama.editor.spatial.World;
import dev.diorama.render.RenderScene;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes a document's bake to the renderer, and finds the nodes and lamps that it holds. */
final class BakeSync {
  private final RenderScene scene;
  private final Consumer<String> warnings;
  private final Signatures signatures = new Signatures();
  private @Nullable Bake bake;

  /** Null if there is no bake, or none that can be used. */
  private @Nullable BakeLayout layout;

  BakeSync(RenderScene scene, Consumer<String> warnings) {
    this.scene = scene;
    this.warnings = warnings;
  }

  /** Says whether the bake is another one, so that every node must be looked up again. */
  boolean update(Document document, FloatingOrigin origin) {
    Bake next = Bake.of(document);
    boolean changed = !Objects.equals(next, bake);
    bake = next;
    try {
      layout = next == null ? null : changed ? BakeLayout.read(next.layout()) : layout;
      scene.setBake(next == null || layout == null ? null : next.light(), origin.point());
    } catch (Refusal e) {
      layout = null;
      scene.setBake(null, origin.point());
      warnings.accept(
          "The baked light cannot be shown: %s Bake it again.".formatted(e.getMessage()));
    }
    return changed;
  }

  boolean isInUse() {
    return layout != null;
  }

  /**
   * Gives a row the lightmap of a node, or of none for -1, and returns the UVs that its mesh then
   * needs.
   */
  BakeLayout.@Nullable MeshUvs assign(int row, World world, int node) {
    BakeLayout.Lightmap lightmap =
        layout == null || node < 0 ? null : layout.find(world, node, signatures);
    scene.setLightmap(row, lightmap == null ? -1 : lightmap.place());
    return lightmap == null ? null : lightmap.uvs();
  }

  /** Whether a lamp must be drawn, since the bake does not hold its light. */
  boolean isLive(Lights.Placed lamp) {
    return layout == null || !layout.holds(lamp);
  }
}
