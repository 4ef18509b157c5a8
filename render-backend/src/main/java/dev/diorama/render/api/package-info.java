/**
 * The values that callers give to the renderer and get from it. Every other package may use them.
 */
package dev.diorama.render.api;
