// The picture before tone mapping: linear light with premultiplied alpha, as four half floats, and no background.
// `samples` is null unless the forward pass is to be composited over it.
struct HdrPicture {
  Pairs pixels;
  Pairs samples;
};

uvec2 packColour(vec4 colour) {
  return uvec2(packHalf2x16(colour.rg), packHalf2x16(colour.ba));
}

vec4 unpackColour(uvec2 halves) {
  return vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
}

vec4 over(vec4 front, vec4 back) {
  return front + back * (1.0 - front.a);
}
