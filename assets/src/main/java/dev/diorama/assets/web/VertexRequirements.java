package dev.diorama.assets.web;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.UvTransform;

/**
 * What the meshes and materials that use some vertices need of them.
 *
 * @param steps how coarsely they may be rounded
 * @param tiling the most that a material magnifies UVs, and at least one
 * @param glossy whether reflections are sharp enough to show coarse normals
 * @param blended whether the order of the triangles shows
 * @param tangents whether anything reads tangents
 */
record VertexRequirements(
    ErrorBudget.VertexSteps steps,
    float tiling,
    boolean glossy,
    boolean blended,
    boolean tangents) {
  static final VertexRequirements NONE = of(ErrorBudget.VertexSteps.ANY);

  static VertexRequirements of(ErrorBudget.VertexSteps steps) {
    return new VertexRequirements(steps, 1, false, false, false);
  }

  static VertexRequirements of(JsonCursor json, Material material) {
    float tiling = 1;
    boolean tangents = json.extension("KHR_materials_anisotropy").exists();
    for (JsonCursor map : TextureInfos.of(json)) {
      UvTransform uv = UvTransform.of(map);
      tiling = Math.max(tiling, Math.max(Math.abs(uv.scaleU()), Math.abs(uv.scaleV())));
      tangents |= TextureInfos.usage(map) == Material.TexelUsage.NORMALS;
    }
    boolean glossy =
        material.roughness() < 0.5f
            || material.map(Material.Channel.METALLIC_ROUGHNESS) != null
            || material.layers().glossy()
            || material.layers().coat() > 0;
    boolean blended = material.alphaMode() == Material.AlphaMode.BLEND;
    return new VertexRequirements(NONE.steps, tiling, glossy, blended, tangents);
  }

  VertexRequirements and(VertexRequirements other) {
    return new VertexRequirements(
        steps.finest(other.steps),
        Math.max(tiling, other.tiling),
        glossy || other.glossy,
        blended || other.blended,
        tangents || other.tangents);
  }
}
