package dev.diorama.render.api;

/** A mesh of a scene. Once it is freed, using it is an error. */
public record MeshHandle(int slot, int generation) {}
