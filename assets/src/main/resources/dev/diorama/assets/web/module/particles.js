// Emitters. All forces are linear, so the editor's fixed steps have a closed form: the vertex shader finds each particle
// from its number and the time, and nothing is stored.
import * as THREE from 'three';

const STEPS_PER_SECOND = 60;
const SHAPES = ['point', 'sphere', 'box', 'disc'];
const EMITTER_DEFAULTS = {
  count: 10000, seed: 0, shape: 'sphere', radius: 1.5, speed: 1.5, spread: 180, pull: 1, gravity: 0, lifetime: 6, size: 0.03,
  startColor: [1, 0.7, 0.12, 1], endColor: [0.9, 0.1, 0.03, 1],
};

const PARTICLE_VERTEX = /* glsl */ `
  #include <common>
  uniform int seed, shape, life, cycle, tick;
  uniform float radius, speed, spread, pull, gravity, size, sinceStep, rows;
  uniform vec4 startColor, endColor;
  out vec2 corner;
  out vec4 colour;

  const float STEP = 1.0 / ${STEPS_PER_SECOND}.0;
  uint state;

  // PCG's output permutation.
  uint hash(uint value) {
    uint mixed = value * 747796405u + 2891336453u;
    uint word = (mixed >> (mixed >> 28) + 4u ^ mixed) * 277803737u;
    return word >> 22 ^ word;
  }

  float random() {
    state = hash(state);
    return float(state >> 8) / 16777216.0;
  }

  vec3 withinCone(float cosine) {
    float y = mix(1.0, cosine, random());
    float around = PI2 * random();
    return vec3(0, y, 0) + sqrt(max(1.0 - y * y, 0.0)) * vec3(cos(around), 0, sin(around));
  }

  vec3 birthplace() {
    vec3 u;
    for (int i = 0; i < 3; i++) u[i] = random();
    if (shape == 1) return withinCone(-1.0) * pow(u.x, 1.0 / 3.0);
    return shape == 2 ? 2.0 * u - 1.0 : shape == 3 ? sqrt(u.x) * vec3(cos(PI2 * u.y), 0, sin(PI2 * u.y)) : vec3(0);
  }

  float sinc(float x) {
    return x < 0.3 ? 1.0 - x * x / 6.0 * (1.0 - x * x / 20.0) : sin(x) / x;
  }

  void main() {
    uint own = hash(hash(uint(seed)) + uint(gl_InstanceID));
    uint clock = uint(tick) + own % uint(life);
    float age = float(clock % uint(life));
    state = hash(own + uint(cycle) + clock / uint(life));
    float stiffness = pull * (0.5 + random());
    vec3 start = radius * birthplace();
    float pace = speed * mix(0.5, 1.0, random());
    vec3 velocity = pace * withinCone(cos(radians(spread)));

    // Semi-implicit Euler steps of a harmonic oscillator.
    float time = age * STEP + sinceStep;
    float phase = time * sqrt(stiffness) * (1.0 + stiffness * STEP * STEP / 24.0);
    float swing = time * sinc(phase) / sinc(STEP * sqrt(stiffness));
    vec3 place = start * cos(phase) + (velocity - 0.5 * stiffness * STEP * start) * swing;
    float fallen = 0.5 * gravity * (pow2(time * sinc(0.5 * phase)) + STEP * swing);

    float scale = (length(modelMatrix[0].xyz) + length(modelMatrix[1].xyz) + length(modelMatrix[2].xyz)) / 3.0;
    gl_Position = projectionMatrix * (modelViewMatrix * vec4(place, 1) - viewMatrix[1] * fallen * scale);
    vec2 extent = 0.5 * size * scale * vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
    // One smaller than a pixel would flicker, so it is drawn larger, and fainter to match.
    float share = clamp(0.5 * extent.y * rows / gl_Position.w, 1e-4, 1.0);
    corner = position.xy;
    gl_Position.xy += corner * extent / share;
    float lived = (age + 0.5) / float(life);
    colour = mix(startColor, endColor, lived);
    colour.a *= min(1.0, min(20.0 * lived, 5.0 * (1.0 - lived))) * share * share;
  }
`;

const PARTICLE_FRAGMENT = /* glsl */ `
  uniform sampler2D image;
  in vec2 corner;
  in vec4 colour;

  void main() {
    #ifdef IMAGE
      gl_FragColor = colour * texture(image, vec2(0.5, -0.5) * corner + 0.5);
    #else
      gl_FragColor = colour * vec4(1, 1, 1, 1.0 - smoothstep(0.1, 1.0, dot(corner, corner)));
    #endif
  }
`;

async function createEmitter(parser, { json, object }) {
  const emitter = { ...EMITTER_DEFAULTS, ...json.extras.diorama.emitter };
  const image = emitter.image === undefined ? null : await parser.loadImageSource(emitter.image, parser.textureLoader);
  if (image) Object.assign(image, { flipY: false, colorSpace: THREE.SRGBColorSpace });
  const life = Math.max(Math.round(emitter.lifetime * STEPS_PER_SECOND), 1);
  const values = { ...emitter, image, life, shape: SHAPES.indexOf(emitter.shape), cycle: 0, tick: 0, sinceStep: 0, rows: 1 };
  const uniforms = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));
  const geometry = Object.assign(new THREE.InstancedBufferGeometry().copy(new THREE.PlaneGeometry(2, 2)), { instanceCount: emitter.count });
  const reach = emitter.radius + emitter.speed * Math.min(emitter.lifetime, 1 / Math.sqrt(emitter.pull));
  geometry.boundingBox = new THREE.Box3().expandByPoint(new THREE.Vector3()).expandByScalar(reach);
  const material = new THREE.ShaderMaterial({
    vertexShader: PARTICLE_VERTEX,
    fragmentShader: PARTICLE_FRAGMENT,
    uniforms,
    defines: { IMAGE: Boolean(image) },
    side: THREE.DoubleSide,
    forceSinglePass: true,
    transparent: true,
    depthWrite: false,
    blending: THREE.CustomBlending,
    blendSrcAlpha: THREE.ZeroFactor,
    blendDstAlpha: THREE.OneMinusSrcAlphaFactor,
  });
  object.add(Object.assign(new THREE.Mesh(geometry, material), { frustumCulled: false, renderOrder: 1, raycast() {} }));
  return (seconds, rows) => {
    const step = Math.floor(seconds * STEPS_PER_SECOND + 1e-3);
    uniforms.cycle.value = Math.floor(step / life);
    uniforms.tick.value = step % life;
    uniforms.sinceStep.value = Math.max(seconds - step / STEPS_PER_SECOND, 0);
    uniforms.rows.value = rows;
  };
}

/** For each emitter, a function that brings it to a time, for a picture of so many rows. */
export function createEmitters(parser, nodes) {
  return Promise.all(nodes.filter(({ json }) => json.extras?.diorama?.emitter).map((node) => createEmitter(parser, node)));
}
