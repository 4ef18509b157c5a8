package dev.diorama.render.pass;

import dev.diorama.render.vk.GpuBuffer;

/**
 * What the path tracer hands to a frame in place of rasterised surfaces, in rows from the top.
 *
 * @param colours four half floats a pixel: pre-exposed light, premultiplied by alpha
 * @param depths a float a pixel
 */
public record TracedSurfaces(GpuBuffer colours, GpuBuffer depths) {}
