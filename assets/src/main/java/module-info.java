import org.jspecify.annotations.NullMarked;

/** What scenes are made of, as immutable values, and their file formats. */
@NullMarked
module dev.diorama.assets {
  requires transitive org.jspecify;
  requires transitive org.joml;
  requires tools.jackson.core;

  exports dev.diorama.assets;
}
