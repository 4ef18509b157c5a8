import org.jspecify.annotations.NullMarked;

/** The offscreen Vulkan renderer. It knows no document and no JavaFX. */
@NullMarked
module dev.diorama.render {
  requires transitive dev.diorama.assets;
  requires dev.diorama.shaders;
  requires org.lwjgl.natives;
  requires org.lwjgl.stb;
  requires org.lwjgl.stb.natives;
  requires org.lwjgl.vma;
  requires org.lwjgl.vma.natives;
  requires org.lwjgl.vulkan;

  exports dev.diorama.render;
  exports dev.diorama.render.api;
}
