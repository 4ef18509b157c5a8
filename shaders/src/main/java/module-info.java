import org.jspecify.annotations.NullMarked;

/** The renderer's GLSL, compiled to SPIR-V during the build. */
@NullMarked
module dev.diorama.shaders {
  requires transitive org.jspecify;
  requires static org.lwjgl.shaderc;

  exports dev.diorama.shaders;
}
