package dev.diorama.assets.web;

/** The format that images go out in. */
public enum TextureCodec {
  /** As they are, except that the largest become KTX2 until the rest are light on the GPU. */
  AUTO,
  /** As they are. */
  KEEP,
  /** Small to download, but no lighter on the GPU. Images whose alpha is used stay as they are. */
  JPEG,
  /** Basis Universal, which stays compressed on the GPU. */
  KTX2
}
