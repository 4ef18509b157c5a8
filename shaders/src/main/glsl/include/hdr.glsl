#include "colour.glsl"

// The picture before tone mapping: linear light with premultiplied alpha, as four half floats, and no background.
// `samples` is null unless the forward pass is to be composited over it.
struct HdrPicture {
  Pairs pixels;
  Pairs samples;
};
