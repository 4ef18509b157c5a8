package dev.diorama.shaders;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** Every shader there is. The build compiles exactly these. */
public enum Shader {
  CULL("culling/cull.comp"),
  CULL_OCCLUSION("culling/occlusion.comp"),
  CULL_COUNTING_SORT("culling/counting-sort.comp"),
  CULL_DRAW_COMMANDS("culling/draw-commands.comp"),
  CULL_DRAW_RUNS("culling/draw-runs.comp"),
  SKINNING("animation/skinning.comp"),
  PARTICLE_SIMULATION("particles/simulation.comp"),
  PARTICLE_VERTEX("particles/particle.vert"),
  PARTICLE("particles/particle.frag"),
  SCAN_REDUCE("sort/scan-reduce.comp"),
  SCAN_DOWNSWEEP("sort/scan-downsweep.comp"),
  RADIX_HISTOGRAM("sort/radix-histogram.comp"),
  RADIX_SCATTER("sort/radix-scatter.comp"),
  SURFACE_VERTEX("surface/surface.vert"),
  SURFACE_COLOUR("surface/colour.frag"),
  SURFACE_ID("surface/id.frag"),
  SURFACE_DEPTH("surface/depth.frag"),
  COMPOSITE("surface/composite.comp"),
  COMPOSITE_MULTISAMPLED("surface/composite.comp", "MULTISAMPLED"),
  VISIBILITY_RASTER("visibility/raster.comp"),
  VISIBILITY_LARGE_TRIANGLES("visibility/large-triangles.comp"),
  VISIBILITY_IMPORT("visibility/import.comp"),
  VISIBILITY_IMPORT_MULTISAMPLED("visibility/import.comp", "MULTISAMPLED"),
  DISPATCH_SIZE("visibility/dispatch-size.comp"),
  HI_Z("visibility/hi-z.comp"),
  VISIBILITY_SHADE("visibility/shade.comp"),
  SSAO_DEPTHS("ssao/depths.comp"),
  SSAO_HORIZONS("ssao/horizons.comp"),
  SSAO_BLUR("ssao/blur.comp"),
  GRID("overlay/grid.comp"),
  OUTLINE("overlay/outline.comp"),
  TRACE_PATHS("trace/path.comp"),
  TRACE_LAMPS("trace/lamps.comp"),
  TRACE_SEGMENTS("trace/cast.comp"),
  DENOISE_PREPARE("trace/denoise-prepare.comp"),
  DENOISE_FILTER("trace/denoise-filter.comp"),
  DENOISE_RESOLVE("trace/denoise-resolve.comp"),
  TRACED_PICTURE("post/traced-picture.comp"),
  BLOOM("post/bloom.comp"),
  TONE_MAP("post/tone-mapping.comp");

  private final String source;
  private final String macro;

  Shader(String source) {
    this(source, "");
  }

  Shader(String source, String macro) {
    this.source = source;
    this.macro = macro;
  }

  public byte[] spirv() {
    try (InputStream in = Shader.class.getResourceAsStream(binary())) {
      return Objects.requireNonNull(in, () -> source + " was not compiled").readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String source() {
    return source;
  }

  /** The GLSL that goes before the source. */
  String definitions() {
    return macro.isEmpty() ? "" : "#define " + macro + "\n";
  }

  String binary() {
    return source + (macro.isEmpty() ? "" : "." + macro) + ".spv";
  }
}
