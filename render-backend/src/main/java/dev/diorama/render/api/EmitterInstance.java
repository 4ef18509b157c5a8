package dev.diorama.render.api;

import dev.diorama.assets.animation.Emitter;
import org.joml.Matrix4x3fc;
import org.jspecify.annotations.Nullable;

/**
 * A particle emitter, placed in the world.
 *
 * @param texture what each particle shows; null for a soft dot
 */
public record EmitterInstance(
    Emitter emitter, Matrix4x3fc world, @Nullable TextureHandle texture) {}
