import org.jspecify.annotations.NullMarked;

/** What scenes are made of, as immutable values, and their file formats. */
@NullMarked
module dev.diorama.assets {
  requires transitive org.jspecify;
  requires transitive org.joml;
  requires transitive tools.jackson.core;
  requires java.desktop;
  requires com.twelvemonkeys.imageio.metadata;
  requires com.twelvemonkeys.imageio.webp;
  requires drako;
  requires org.lwjgl.natives;
  requires org.lwjgl.assimp;
  requires org.lwjgl.assimp.natives;
  requires org.lwjgl.ktx;
  requires org.lwjgl.ktx.natives;
  requires org.lwjgl.meshoptimizer;
  requires org.lwjgl.meshoptimizer.natives;
  requires org.lwjgl.stb;
  requires org.lwjgl.stb.natives;
  requires org.lwjgl.tinyexr;
  requires org.lwjgl.tinyexr.natives;
  requires org.lwjgl.zstd;
  requires org.lwjgl.zstd.natives;

  exports dev.diorama.assets;
  exports dev.diorama.assets.animation;
  exports dev.diorama.assets.assimp;
  exports dev.diorama.assets.builtin;
  exports dev.diorama.assets.column;
  exports dev.diorama.assets.exr;
  exports dev.diorama.assets.gltf;
  exports dev.diorama.assets.image;
  exports dev.diorama.assets.interchange;
  exports dev.diorama.assets.json;
  exports dev.diorama.assets.light;
  exports dev.diorama.assets.material;
  exports dev.diorama.assets.mesh;
  exports dev.diorama.assets.model;
  exports dev.diorama.assets.obj;
  exports dev.diorama.assets.process;
  exports dev.diorama.assets.usd;
  exports dev.diorama.assets.volume;
  exports dev.diorama.assets.web;
}
