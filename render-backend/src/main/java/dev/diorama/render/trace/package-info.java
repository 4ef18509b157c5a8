/**
 * The path tracer, in compute shaders over a BVH of its own, and its denoiser. Start at {@link
 * dev.diorama.render.trace.PathTracer}.
 */
package dev.diorama.render.trace;
