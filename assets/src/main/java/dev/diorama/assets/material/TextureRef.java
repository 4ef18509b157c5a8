package dev.diorama.assets.material;

/** One of a material's maps: its image and sampler, and the UV set and transform that it reads. */
public record TextureRef(int image, Sampler sampler, int uvSet, UvTransform transform) {}
