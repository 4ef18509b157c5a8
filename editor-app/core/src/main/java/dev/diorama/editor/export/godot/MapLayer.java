package dev.diorama.editor.export.godot;

import dev.diorama.assets.image.PixelOperation;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.TextureRef;
import org.joml.Matrix3x2fc;

/**
 * An image as it lies on a surface.
 *
 * @param srgb whether its texels are colours, and not data
 * @param operation what the material's factor does to its pixels
 * @param transform from the surface's texture coordinates to the image's
 */
record MapLayer(
    int image, Sampler sampler, boolean srgb, PixelOperation operation, Matrix3x2fc transform) {
  static MapLayer of(Material.Channel channel, TextureRef map, PixelOperation operation) {
    return new MapLayer(
        map.image(),
        map.sampler(),
        channel.usage() == Material.TexelUsage.COLOUR,
        operation,
        map.transform().matrix());
  }

  MapLayer withTransform(Matrix3x2fc other) {
    return new MapLayer(image, sampler, srgb, operation, other);
  }

  /** Along U for 0, and along V for 1. */
  Sampler.Wrap wrap(int axis) {
    return axis == 0 ? sampler.wrapU() : sampler.wrapV();
  }

  boolean wraps(Sampler.Wrap mode) {
    return wrap(0) == mode && wrap(1) == mode;
  }
}
