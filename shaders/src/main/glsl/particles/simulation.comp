// Particle simulation at a fixed timestep. Each particle lives `life` steps and is then born again, so its state
// depends only on the steps since its birth, and any time is reached in at most `life` steps.
#include "workgroup.glsl"

// XYZ is in the emitter's space. W is the distance fallen in the world, which can be kept apart
// because all forces are linear. So emitters that differ only in place share their particles.
struct Particle {
  vec4 position;
  vec4 velocity;
  uvec2 colour;
};

ARRAY(Particles, Particle);

layout(push_constant, scalar) uniform SimulationConstants {
  Particles particles;
  vec4 startColour;
  vec4 endColour;
  uint count;
  uint seed;
  uint shape;
  float radius;
  float speed;
  float cosSpread;
  float pull;
  float gravity;
  float stepSeconds;
  uint life;
  // The step to reach is cycle * life + tick. The buffer holds the one `stepsBehind` steps before it.
  uint cycle;
  uint tick;
  uint stepsBehind;
};

const uint SPHERE = 1;
const uint BOX = 2;
const uint DISC = 3;
const float TURN = 6.2831853;

// PCG's output permutation.
uint hash(uint value) {
  uint state = value * 747796405u + 2891336453u;
  uint word = (state >> (state >> 28) + 4 ^ state) * 277803737u;
  return word >> 22 ^ word;
}

float random(inout uint state) {
  state = hash(state);
  return float(state >> 8) / 16777216.0;
}

// Evenly within a cone about +Y.
vec3 direction(inout uint state, float cosAngle) {
  float y = mix(1.0, cosAngle, random(state));
  float around = TURN * random(state);
  return vec3(0, y, 0) + sqrt(max(1.0 - y * y, 0.0)) * vec3(cos(around), 0, sin(around));
}

vec3 spawnPosition(inout uint state) {
  vec3 u = vec3(random(state), random(state), random(state));
  switch (shape) {
    case SPHERE: return direction(state, -1.0) * pow(u.x, 1.0 / 3.0);
    case BOX: return 2.0 * u - 1.0;
    case DISC: return sqrt(u.x) * vec3(cos(TURN * u.y), 0, sin(TURN * u.y));
  }
  return vec3(0);
}

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i >= count) return;
  uint own = hash(hash(seed) + i);
  uint clock = tick + own % life;
  uint age = clock % life;
  uint state = hash(own + cycle + clock / life);
  // Unequal pulls keep the particles from swinging in time with each other.
  float stiffness = pull * (0.5 + random(state));

  vec4 position, velocity;
  if (stepsBehind <= age) {
    position = particles.at[i].position;
    velocity = particles.at[i].velocity;
  } else {
    position = vec4(radius * spawnPosition(state), 0);
    velocity = vec4(speed * mix(0.5, 1.0, random(state)) * direction(state, cosSpread), 0);
  }
  for (uint left = min(stepsBehind, age); left > 0; left--) {
    velocity += (vec4(0, 0, 0, gravity) - stiffness * position) * stepSeconds;
    position += velocity * stepSeconds;
  }

  float lived = (float(age) + 0.5) / float(life);
  vec4 colour = mix(startColour, endColour, lived);
  // It fades in and out, where it would pop.
  colour.a *= min(1.0, min(20.0 * lived, 5.0 * (1.0 - lived)));
  particles.at[i] = Particle(position, velocity, uvec2(packUnorm2x16(colour.rg), packUnorm2x16(colour.ba)));
}
