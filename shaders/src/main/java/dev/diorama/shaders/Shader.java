package dev.diorama.shaders;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** Every shader there is. The build compiles exactly these. */
public enum Shader {
  CULL_COUNT("culling/count.comp"),
  CULL_EMIT("culling/emit.comp"),
  CULL_COUNTING_SORT("culling/counting-sort.comp"),
  CULL_GATHER("culling/gather.comp"),
  CULL_DRAW_COMMANDS("culling/draw-commands.comp"),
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
  SURFACE_DEBUG("surface/debug.frag"),
  VISIBILITY_RASTER("visibility/raster.comp"),
  VISIBILITY_BANDS("visibility/bands.comp"),
  DISPATCH_SIZE("visibility/dispatch-size.comp"),
  HI_Z("visibility/hi-z.comp"),
  VISIBILITY_SHADE("visibility/shade.comp"),
  VISIBILITY_RESOLVE_COLOUR("visibility/resolve-colour.frag"),
  VISIBILITY_RESOLVE_ID("visibility/resolve-id.frag"),
  SSAO_HORIZONS("ssao/horizons.comp"),
  SSAO_BLUR("ssao/blur.comp"),
  SSAO_MULTIPLY("ssao/multiply.frag"),
  SSAO_DARKEN("ssao/darken.frag"),
  TRACE_PATHS("trace/path.comp"),
  DENOISE_PREPARE("trace/denoise-prepare.comp"),
  DENOISE_FILTER("trace/denoise-filter.comp"),
  DENOISE_RESOLVE("trace/denoise-resolve.comp"),
  GRID_VERTEX("overlay/grid.vert"),
  GRID("overlay/grid.frag"),
  OUTLINE("overlay/outline.frag"),
  FULLSCREEN_VERTEX("post/fullscreen.vert"),
  TONE_MAP("post/tone-mapping.comp");

  private final String source;

  Shader(String source) {
    this.source = source;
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

  String binary() {
    return source + ".spv";
  }
}
