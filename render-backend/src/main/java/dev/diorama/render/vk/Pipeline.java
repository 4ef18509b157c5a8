package dev.diorama.render.vk;

/** A pipeline, which belongs to the {@link Pipelines} that made it. */
public record Pipeline(long handle) {}
