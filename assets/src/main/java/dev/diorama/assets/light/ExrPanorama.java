package dev.diorama.assets.light;

import dev.diorama.assets.Blob;
import dev.diorama.assets.exr.Exr;
import dev.diorama.assets.exr.ExrDecoding;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.process.IsolatedDecoder;
import java.util.List;

/** Reads an OpenEXR panorama. The child process averages it down, so that little comes back. */
final class ExrPanorama implements IsolatedDecoder {
  static Panorama read(Blob file) {
    float[] rgb = Exr.run(ExrPanorama.class, file).floats();
    return new Panorama((int) Math.round(Math.sqrt(rgb.length / 6.0)), rgb);
  }

  @Override
  public List<Blob> decode(List<Blob> input) {
    Images.Size size = Exr.size(input.getFirst());
    PanoramaFilter filter = new PanoramaFilter(size.width(), size.height());
    ExrDecoding.decode(
        input.getFirst(),
        (left, y, count, rgba) -> {
          for (int x = 0; x < count; x++) {
            filter.add(left + x, y, rgba[0][x], rgba[1][x], rgba[2][x]);
          }
        });
    return List.of(Blob.ofFloats(filter.finish().rgb()));
  }
}
