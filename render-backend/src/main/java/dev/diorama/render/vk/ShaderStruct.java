package dev.diorama.render.vk;

/**
 * A record that mirrors the GLSL struct or block of the same name, field by field. A test compares
 * each with the SPIR-V.
 *
 * @see ScalarLayout
 */
public interface ShaderStruct {}
