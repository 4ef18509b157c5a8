package dev.diorama.render.api;

/** A slot of a renderer's texture table. Once it is freed, using it is an error. */
public record TextureHandle(int slot, int generation) {}
