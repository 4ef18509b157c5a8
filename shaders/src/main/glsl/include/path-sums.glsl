// The sums over a pixel's paths. The denoiser filters the first two, which have the sum of their squared
// luminances in W, and is guided by the first surface that is no mirror.
struct PixelSums {
  // What lamps and the sun give that surface, which has sharp shadows and little noise.
  vec4 direct;
  vec4 indirect;
  // What is seen on the way to it or shines from it, and in W the paths that met anything.
  vec4 emitted;
  vec3 albedo;
  vec3 normal;
  // From the eye.
  vec3 position;
  // The paths that came to such a surface.
  float surfaces;
  // The nearest first hit, as the rasteriser's depth.
  float depth;
};

ARRAY(Pixels, PixelSums);
