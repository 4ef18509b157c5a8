package dev.diorama.assets.material;

/** One of a material's maps: which image, and how it lies on the surface. */
public record TextureRef(int image, Sampler sampler, int uvSet, UvTransform transform) {}
