/**
 * The light baker: lightmaps, a grid of light probes and reflection probes, measured by the path
 * tracer. Start at {@link dev.diorama.render.bake.LightBaker}.
 */
package dev.diorama.render.bake;
