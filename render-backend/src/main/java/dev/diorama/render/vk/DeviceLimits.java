package dev.diorama.render.vk;

/**
 * The most that a device can do.
 *
 * @param textures slots in the texture table
 * @param imageSide pixels along a side of an image
 * @param supportsBc whether it samples BC1 to BC7 as they are
 * @param int64Atomics whether it has the 64-bit atomics, subgroup sums and sample shading that
 *     specks need
 * @param lavapipe whether it is Mesa's software driver, which is tuned for
 */
public record DeviceLimits(
    int textures,
    int imageSide,
    float anisotropy,
    long bufferBytes,
    boolean supportsBc,
    boolean int64Atomics,
    boolean lavapipe) {}
