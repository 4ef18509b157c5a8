package dev.diorama.render.api;

/** Vertices and indices that a scene holds. Once it is freed, using it is an error. */
public record GeometryHandle(int slot, int generation) {}
