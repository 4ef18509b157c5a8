// From the scene in linear light to the picture: ambient occlusion, bloom and tone mapping, as the editor does them.
import * as THREE from 'three';
import { fullScreenPass, halfFloatTarget } from './full-screen.js';

// Horizon-based SSAO at half the picture's side. It writes the occlusion, and the logarithm of the depth.
const HORIZONS = /* glsl */ `
  uniform highp sampler2D depths;
  uniform mat4 clipToView;
  uniform vec2 size;

  // As a share of the picture's height.
  const float RADIUS = 0.05;
  const float ANGLE_BIAS = 0.15;
  const float FAR_AWAY = 1e15;

  vec3 positionOf(ivec2 texel) {
    ivec2 pixel = 2 * texel, inside = clamp(pixel, ivec2(0), ivec2(size) - 1);
    float depth = texelFetch(depths, inside, 0).r;
    vec4 position = clipToView * vec4(2.0 * vec3((vec2(pixel) + 0.5) / size, depth) - 1.0, 1);
    return pixel == inside && depth < 1.0 ? position.xyz / position.w : vec3(0, 0, -FAR_AWAY);
  }

  // Towards the nearer neighbour, since the other may be across an edge.
  vec3 slope(vec3 here, ivec2 texel, ivec2 axis) {
    vec3 after = positionOf(texel + axis) - here, before = here - positionOf(texel - axis);
    return normalize(abs(after.z) < abs(before.z) ? after : before);
  }

  void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec3 here = positionOf(texel);
    float sum = 0.0;
    if (here.z > -FAR_AWAY) {
      vec3 normal = normalize(cross(slope(here, texel, ivec2(1, 0)), slope(here, texel, ivec2(0, 1))));
      float radius = 3.0 * RADIUS * clipToView[1][1] * (clipToView[2][3] == 0.0 ? 1.0 : -here.z);
      int rotation = texel.x % 4 * 4 + (texel.x + texel.y) % 4;
      for (int i = 0; i < 4; i++) {
        float angle = (float(i) + float(rotation) / 16.0) * PI_HALF;
        float start = fract((float(rotation * 7 + i * 4) + 0.5) / 16.0);
        float horizon = 0.0;
        for (int j = 0; j < 4; j++) {
          float pixels = 1.0 + pow2((float(j) + start) / 4.0) * RADIUS * size.y / 2.0;
          vec3 to = positionOf(texel + ivec2(round(vec2(cos(angle), sin(angle)) * pixels))) - here;
          float rise = (dot(to, normal) / length(to) - ANGLE_BIAS) / (1.0 - ANGLE_BIAS) * saturate(2.0 - 2.0 * length(to) / radius);
          if (rise > horizon) horizon = rise;
        }
        sum += horizon;
      }
    }
    gl_FragColor = vec4(min(sum / 4.0, 1.0), log2(abs(here.z) + 1e-6), 0, 1);
  }
`;

// Averages the sixteen rotations, among the texels of one surface.
const BILATERAL_BLUR = /* glsl */ `
  uniform highp sampler2D source;

  void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float depth = texelFetch(source, texel, 0).y;
    vec2 sum = vec2(0);
    for (int i = 0; i < 16; i++) {
      vec2 other = texelFetch(source, clamp(texel + ivec2(i & 3, i >> 2) - 2, ivec2(0), textureSize(source, 0) - 1), 0).xy;
      sum += vec2(other.x, 1) * saturate(2.0 - 28.0 * abs(other.y - depth));
    }
    gl_FragColor = vec4(sum.x / sum.y);
  }
`;

const BLOOM_DOWN = /* glsl */ `
  uniform highp sampler2D source;
  uniform bool first;

  void main() {
    vec3 sum = vec3(0);
    for (int i = 0; i < 16; i++) {
      ivec2 offset = ivec2(i & 3, i >> 2);
      vec2 tent = 4.0 - 2.0 * abs(vec2(offset) - 1.5);
      vec4 light = texelFetch(source, clamp(2 * ivec2(gl_FragCoord.xy) + offset - 1, ivec2(0), textureSize(source, 0) - 1), 0);
      sum += tent.x * tent.y / 64.0 * (first ? min(light.rgb, 12.0) * smoothstep(1.0, 2.0, max3(light.rgb)) : light.rgb);
    }
    gl_FragColor = vec4(sum, 1);
  }
`;

// Blended: alpha is how much of the target is kept.
const BLOOM_UP = /* glsl */ `
  uniform highp sampler2D source;
  uniform float added, kept;

  void main() {
    gl_FragColor = vec4(added * texture(source, point).rgb, kept);
  }
`;

const TONE_MAPPING = /* glsl */ `
  #include <tonemapping_pars_fragment>
  uniform highp sampler2D source, occlusion, glow;

  void main() {
    vec4 drawn = texture(source, point);
    vec3 light = drawn.rgb * (1.0 - saturate(drawn.a) * texture(occlusion, point).r);
    #ifdef BLOOM
      light += texture(glow, point).rgb;
    #endif
    #ifdef NEUTRAL
      light = NeutralToneMapping(light);
    #endif
    // Under half a step of noise, which breaks up the bands in the sky's gradient.
    float dither = (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
    gl_FragColor = vec4(sRGBTransferOETF(vec4(saturate(light), 1)).rgb + dither, 1);
  }
`;

const BLOOM_LEVELS = 5;
/** The coarsest level has at least so many rows, so that the glow is as wide in a picture of any size. */
const BLOOM_MIN_ROWS = 20;

export class PostProcessing {
  constructor(renderer, { bloom, toneMapped }, samples) {
    this.bloom = bloom;
    this.scene = halfFloatTarget(1, 1, { samples, depthBuffer: true, depthTexture: new THREE.DepthTexture(1, 1) });
    this.occlusion = [halfFloatTarget(1, 1), halfFloatTarget(1, 1)];
    this.pyramid = [];
    this.horizons = fullScreenPass(renderer, HORIZONS);
    this.blur = fullScreenPass(renderer, BILATERAL_BLUR);
    this.down = fullScreenPass(renderer, BLOOM_DOWN);
    this.up = fullScreenPass(renderer, BLOOM_UP, { blending: THREE.CustomBlending, blendSrc: THREE.OneFactor, blendDst: THREE.SrcAlphaFactor });
    this.toneMap = fullScreenPass(renderer, TONE_MAPPING, { depthTest: false, toneMapped: false, defines: { BLOOM: bloom > 0, NEUTRAL: toneMapped } });
  }

  /** The target to draw the scene into. */
  begin({ x, y }) {
    this.scene.setSize(x, y);
    this.occlusion.forEach((target) => target.setSize(Math.ceil(x / 2), Math.ceil(y / 2)));
    return this.scene;
  }

  finish(camera, output) {
    const { scene, occlusion: [noisy, smooth] } = this;
    this.horizons(noisy, { depths: scene.depthTexture, clipToView: camera.projectionMatrixInverse, size: [scene.width, scene.height] });
    this.blur(smooth, { source: noisy.texture });
    this.toneMap(output, { source: scene.texture, occlusion: smooth.texture, glow: this.bloom > 0 ? this.spreadGlow() : null, toneMappingExposure: 1 });
  }

  spreadGlow() {
    let count = 0;
    for (let from = this.scene; count < 2 || from.height >= 2 * BLOOM_MIN_ROWS; from = this.pyramid[count++]) {
      const level = (this.pyramid[count] ??= halfFloatTarget(1, 1));
      level.setSize(Math.ceil(from.width / 2), Math.ceil(from.height / 2));
      this.down(level, { source: from.texture, first: count === 0 });
    }
    const share = this.bloom / Math.min(count, BLOOM_LEVELS);
    for (let level = count - 2; level >= 0; level--) {
      this.up(this.pyramid[level], { source: this.pyramid[level + 1].texture, added: level === count - 2 ? share : 1, kept: count - level <= BLOOM_LEVELS ? share : 0 });
    }
    return this.pyramid[0].texture;
  }
}
