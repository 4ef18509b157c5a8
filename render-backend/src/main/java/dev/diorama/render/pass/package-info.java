/**
 * The passes of a frame, one class each, and the draw queues that compute shaders fill for them.
 * {@link dev.diorama.render.pass.FramePasses} gives their order.
 */
package dev.diorama.render.pass;
