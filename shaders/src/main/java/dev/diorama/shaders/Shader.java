package dev.diorama.shaders;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** Every shader there is. The build compiles exactly these. */
public enum Shader {
  COUNT("queue/count.comp"),
  EMIT("queue/emit.comp"),
  SCATTER("queue/scatter.comp"),
  GATHER("queue/gather.comp"),
  COMMANDS("queue/commands.comp"),
  DEFORM("motion/deform.comp"),
  PARTICLES("motion/particles.comp"),
  PARTICLE_VERTEX("motion/particle.vert"),
  PARTICLE("motion/particle.frag"),
  SCAN_SUM("sort/scan-sum.comp"),
  SCAN_SPREAD("sort/scan-spread.comp"),
  RADIX_COUNT("sort/radix-count.comp"),
  RADIX_MOVE("sort/radix-move.comp"),
  SURFACE_VERTEX("surface/surface.vert"),
  SURFACE_COLOUR("surface/colour.frag"),
  SURFACE_NODE("surface/node.frag"),
  SURFACE_DEPTH("surface/depth.frag"),
  SURFACE_INSPECT("surface/inspect.frag"),
  SPECK_RASTER("speck/raster.comp"),
  SPECK_BANDS("speck/bands.comp"),
  SPECK_LAUNCH("speck/launch.comp"),
  SPECK_PYRAMID("speck/pyramid.comp"),
  SPECK_SHADE("speck/shade.comp"),
  SPECK_COLOUR("speck/colour.frag"),
  SPECK_NODE("speck/node.frag"),
  HORIZONS("occlusion/horizons.comp"),
  SMOOTH("occlusion/smooth.comp"),
  HIDDEN("occlusion/hidden.frag"),
  DARKEN("occlusion/darken.frag"),
  GRID_VERTEX("overlay/grid.vert"),
  GRID("overlay/grid.frag"),
  OUTLINE("overlay/outline.frag"),
  SCREEN_VERTEX("finish/screen.vert"),
  FINISH("finish/finish.comp");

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
