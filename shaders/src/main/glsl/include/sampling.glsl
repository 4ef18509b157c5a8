// Random numbers, and the distributions that are made of them. A path's numbers depend only on its pixel and its
// index there, so the same input gives the same picture.

uint hash(uint value) {
  value = (value ^ value >> 16) * 0x7feb352du;
  value = (value ^ value >> 15) * 0x846ca68bu;
  return value ^ value >> 16;
}

float unitFloat(uint bits) {
  return float(bits >> 8) / 16777216.0;
}

// Laine and Karras's hash, in which each bit depends only on lower ones. On reversed bits it is Owen scrambling.
uint scrambleUpwards(uint bits, uint seed) {
  bits += seed;
  bits ^= bits * 0x6c50b47cu;
  bits ^= bits * 0xb82f1e52u;
  bits ^= bits * 0xc7afe638u;
  return bits ^ bits * 0x8d22f6e6u;
}

// The first two dimensions of Sobol's sequence, shuffled and Owen-scrambled by the seed (Burley, 2020).
vec2 sobol(uint index, uint seed) {
  seed = hash(seed);
  uint x = bitfieldReverse(scrambleUpwards(bitfieldReverse(index), seed));
  // The second dimension's matrix is Pascal's triangle modulo 2.
  uint y = x ^ x >> 1 & 0x55555555u;
  y ^= y >> 2 & 0x33333333u;
  y ^= y >> 4 & 0x0f0f0f0fu;
  y ^= y >> 8 & 0x00ff00ffu;
  y ^= y >> 16;
  return vec2(unitFloat(bitfieldReverse(scrambleUpwards(x, seed * 0x9e3779b9u))),
      unitFloat(bitfieldReverse(scrambleUpwards(y, hash(seed)))));
}

// An orthonormal basis whose Z is the normal (Duff and others, 2017).
mat3 basisAround(vec3 n) {
  float side = n.z < 0.0 ? -1.0 : 1.0;
  float a = -1.0 / (side + n.z);
  float b = n.x * n.y * a;
  return mat3(1.0 + side * n.x * n.x * a, side * b, -side * n.x, b, side + n.y * n.y * a, -n.y, n);
}

vec2 sampleDisc(vec2 random) {
  return sqrt(random.x) * onCircle(random.y);
}

vec3 sampleCosine(vec3 normal, vec2 random) {
  return basisAround(normal) * vec3(sampleDisc(random), sqrt(1.0 - random.x));
}

// The direction at a place in an equirectangular image, as in `sampleEnvironment`.
vec3 equirectangularDirection(vec2 uv) {
  vec2 level = sin(PI * uv.y) * onCircle(uv.x - 0.5);
  return vec3(level.x, cos(PI * uv.y), level.y);
}

// Whether an event of this probability happens. The random number is stretched, so that it can be used again.
bool chance(float probability, inout float random) {
  bool happens = random < probability;
  random = min(happens ? random / probability : (random - probability) / (1.0 - probability), 0.99999994);
  return happens;
}

// Picks one of `count` entries by their cumulative distribution, which has one entry more and starts with 0. The
// random number becomes the place within that entry.
uint sampleCumulative(Floats sums, uint first, uint count, inout float random) {
  uint low = 0;
  uint high = count;
  do {
    uint middle = (low + high) / 2;
    if (sums.at[first + middle] <= random) low = middle;
    else high = middle;
  } while (high > low + 1);
  float start = sums.at[first + low];
  random = min((random - start) / (sums.at[first + low + 1] - start), 0.99999994);
  return low;
}

// Veach's power heuristic: the weight of a sample that had the first density, and might have had the second.
float misWeight(float density, float other) {
  float ratio = other / density;
  return 1.0 / (1.0 + ratio * ratio);
}
