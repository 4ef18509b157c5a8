package dev.diorama.render.vk;

/**
 * A record that mirrors the GLSL struct or block of the same name, field by field. A test holds
 * each against the SPIR-V.
 *
 * @see Layout
 */
public interface ShaderStruct {}
