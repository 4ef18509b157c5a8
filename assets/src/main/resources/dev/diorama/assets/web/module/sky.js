// The environment map, as the light of the scene and as its background. Also the ambient light.
import * as THREE from 'three';
import { fullScreenMesh, fullScreenPass, halfFloatTarget } from './full-screen.js';
import { loadDataImage } from './gltf.js';

const PANORAMA = /* glsl */ `
  uniform sampler2D image;
  uniform vec3 zenith, horizon, ground, glow, toGlow;
  uniform float turn, strength;

  void main() {
    float around = fract(point.x + turn / PI2);
    #ifdef IMAGE
      vec4 rgbe = texture(image, vec2(around, 1.0 - point.y));
      vec3 light = rgbe.rgb * 255.0 * exp2(round(rgbe.a * 255.0) - 136.0);
    #else
      vec2 angles = vec2(PI2 * (around - 0.5), PI * (point.y - 0.5));
      vec3 direction = vec3(cos(angles.y) * cos(angles.x), sin(angles.y), cos(angles.y) * sin(angles.x));
      bool above = direction.y > 0.0;
      float haze = pow2(1.0 / (1.0 + abs(direction.y) * (above ? 2.8 : 5.0)));
      vec3 light = mix(above ? zenith : ground, horizon, haze) + glow * 0.0035 / (1.03 - dot(direction, toGlow)) * (above ? 1.0 : haze);
    #endif
    gl_FragColor = vec4(min(light * strength, 65000.0), 1);
  }
`;

const BACKGROUND = /* glsl */ `
  uniform sampler2D panorama;
  uniform mat4 clipToView, viewToWorld;
  uniform vec3 toSun, sunlight, hazeColour;
  uniform float hazeDensity, exposure;

  // In metres. The sky is as foggy as what is this far away.
  const float SKY_DISTANCE = 100.0;

  void main() {
    vec3 ahead = isOrthographic ? vec3(0, 0, -1) : (clipToView * vec4(2.0 * point - 1.0, 0, 1)).xyz;
    vec3 direction = normalize(mat3(viewToWorld) * ahead);
    vec3 light = textureLod(panorama, equirectUv(direction), 0.0).rgb;
    if (direction.y > 0.0) light += 4.0 * sunlight * smoothstep(0.99985, 0.99995, dot(direction, toSun));
    gl_FragColor = vec4(min(exposure * mix(hazeColour, light, exp(-hazeDensity * SKY_DISTANCE)), 65000.0), 0);
  }
`;

const AMBIENT_LIGHTING = /* glsl */ `
  iblIrradiance += PI * ambient;
  radiance += smoothstep(0.75, 0.95, material.roughness) * ambient;
`;

/** three.js r181 prefilters a narrower panorama to black. */
const MIN_WIDTH = 512;
/** Prefiltering costs more than a sharper reflection is worth past this width. */
const MAX_REFLECTED_WIDTH = 1024;

/** Returns a shader patch, with the `map` that lights the scene and the `background` mesh. `shared` are the uniforms of the sun, the fog and the exposure. */
export async function loadSky(parser, { sky, ambient }, renderer, shared) {
  const image = sky.image === undefined ? null : await loadDataImage(parser, sky.image);
  const draw = fullScreenPass(renderer, PANORAMA, { defines: image ? { IMAGE: 1 } : {} });
  const [panorama, small] = [Infinity, MAX_REFLECTED_WIDTH].map((limit) => {
    const width = Math.min(Math.max(image?.image.width ?? 0, MIN_WIDTH), limit);
    const target = halfFloatTarget(width, width / 2, { wrapS: THREE.RepeatWrapping });
    draw(target, { ...sky, image });
    return target;
  });
  const prefilter = new THREE.PMREMGenerator(renderer);
  const map = prefilter.fromEquirectangular(small.texture).texture;
  [prefilter, small, image].forEach((used) => used?.dispose());

  const view = { clipToView: {}, viewToWorld: {} };
  const background = fullScreenMesh(BACKGROUND, { ...shared, ...view, panorama: { value: panorama.texture } }, { depthTest: true });
  // Last of the opaque things, where the depth test spares most of its pixels.
  background.renderOrder = Number.MAX_SAFE_INTEGER;
  return {
    map,
    background,
    uniforms: { ambient: { value: ambient } },
    declarations: 'uniform vec3 ambient;',
    lighting: AMBIENT_LIGHTING,
    update(camera) {
      view.clipToView.value = camera.projectionMatrixInverse;
      view.viewToWorld.value = camera.matrixWorld;
    },
  };
}
