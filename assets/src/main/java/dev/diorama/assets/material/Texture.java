package dev.diorama.assets.material;

/** An image, by its id in the model, and how it is sampled. */
public record Texture(int image, Sampler sampler) {}
