// Helpers for linear colours.
#ifndef COLOUR
#define COLOUR

// A little under the largest half float.
const float MAX_HALF = 65000.0;

float maxComponent(vec3 colour) {
  return max(colour.r, max(colour.g, colour.b));
}

float minComponent(vec3 colour) {
  return min(colour.r, min(colour.g, colour.b));
}

float luminance(vec3 colour) {
  return dot(colour, vec3(0.2126, 0.7152, 0.0722));
}

// As four half floats.
uvec2 packColour(vec4 colour) {
  return uvec2(packHalf2x16(colour.rg), packHalf2x16(colour.ba));
}

vec4 unpackColour(uvec2 halves) {
  return vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
}

// Compositing with premultiplied alpha.
vec4 over(vec4 front, vec4 back) {
  return front + back * (1.0 - front.a);
}

vec3 toLinear(vec3 srgb) {
  return mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, lessThanEqual(srgb, vec3(0.04045)));
}

vec3 toSrgb(vec3 linear) {
  return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, 12.92 * linear, lessThanEqual(linear, vec3(0.0031308)));
}

#endif
