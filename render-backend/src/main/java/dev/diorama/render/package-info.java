/**
 * The renderer's entry points: a {@link dev.diorama.render.Renderer} holds textures and makes
 * scenes, and a {@link dev.diorama.render.RenderScene} holds instances and draws frames.
 */
package dev.diorama.render;
