/**
 * Vulkan made bearable: the device, memory, uploads, pipelines, and retirement of what the GPU may
 * still use. It knows nothing of scenes.
 */
package dev.diorama.render.vk;
