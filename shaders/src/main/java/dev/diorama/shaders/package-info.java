/**
 * The list of shaders with their SPIR-V, and the build step that compiles them from {@code
 * src/main/glsl}.
 */
package dev.diorama.shaders;
