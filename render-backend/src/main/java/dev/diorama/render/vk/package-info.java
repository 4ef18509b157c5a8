/**
 * The Vulkan layer: the device, memory, uploads, pipelines and deferred deletion. It knows nothing
 * of scenes.
 */
package dev.diorama.render.vk;
