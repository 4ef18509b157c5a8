package dev.diorama.assets.builtin;

import dev.diorama.assets.Blob;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.model.Model;

/** An image as a model: a plane of its proportions, a metre tall, on the origin and facing +Z. */
public final class ImagePlane {
  private ImagePlane() {}

  public static Model of(String name, Blob image) {
    Pixels pixels = Images.decode(image);
    JsonObject material =
        SingleMeshBuilder.matte(name, Rgba.WHITE)
            .with("doubleSided", Json.of(true))
            .with("alphaMode", pixels.isOpaque() ? "OPAQUE" : "BLEND");
    JsonObject sampler = Sampler.DEFAULT.clamped().json();
    SurfaceBuilder plane = BasicShape.upright(pixels.width() / (float) pixels.height());
    return new SingleMeshBuilder(name).slot(plane, material, name, image, sampler).build();
  }
}
