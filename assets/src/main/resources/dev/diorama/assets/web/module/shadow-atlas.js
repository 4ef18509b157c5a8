// Shadow maps as the square tiles of one depth texture, so that any number of lights take one texture unit.
import * as THREE from 'three';

/** `place` is from 0 to 1 in the tile, and in depth. */
export const SHADOW_LOOKUP = /* glsl */ `
  #ifndef SHADOW_LOOKUP
  #define SHADOW_LOOKUP
  float litShare(highp sampler2DShadow atlas, int columns, int tile, vec3 place) {
    float side = float(textureSize(atlas, 0).x);
    float margin = 1.5 * float(columns) / side;
    vec2 middle = (vec2(tile % columns, tile / columns) + clamp(place.xy, margin, 1.0 - margin)) / float(columns);
    float sum = 0.0;
    for (int i = 0; i < 4; i++) sum += textureLod(atlas, vec3(middle + (vec2(i & 1, i >> 1) - 0.5) / side, place.z), 0.0);
    return sum / 4.0;
  }

  // Normal-offset bias against shadow acne, in texels. It is larger where the light is more oblique.
  float shadowBias(vec3 normal, vec3 toLight) {
    return 0.6 + 1.7 * sqrt(max(1.0 - pow2(dot(normal, toLight)), 0.0));
  }
  #endif
`;

const NO_SHADOW = new THREE.MeshBasicMaterial({ visible: false });
const SOLID_CASTER = new THREE.MeshBasicMaterial({ colorWrite: false, side: THREE.DoubleSide, fog: false });
const maskedCasters = new WeakMap();

/** Opaque and masked triangles cast shadows. */
function casterFor({ isMesh, material }) {
  if (!isMesh || !material.visible || material.transparent || material.transmission > 0 || material.isShaderMaterial) return NO_SHADOW;
  if (!(material.alphaTest > 0)) return SOLID_CASTER;
  if (!maskedCasters.has(material)) {
    const { map, alphaTest, opacity, vertexColors } = material;
    maskedCasters.set(material, Object.assign(SOLID_CASTER.clone(), { map, alphaTest, opacity, vertexColors }));
  }
  return maskedCasters.get(material);
}

export class ShadowAtlas {
  constructor(renderer, scene, columns, tileSide) {
    Object.assign(this, { renderer, scene, columns });
    this.tileSide = Math.min(tileSide, Math.floor(Math.min(renderer.capabilities.maxTextureSize, 4096) / columns));
    const side = columns * this.tileSide;
    this.texture = Object.assign(new THREE.DepthTexture(side, side), {
      compareFunction: THREE.LessEqualCompare,
      minFilter: THREE.LinearFilter,
      magFilter: THREE.LinearFilter,
    });
    this.target = new THREE.WebGLRenderTarget(side, side, { format: THREE.RedFormat, depthTexture: this.texture });
    this.target.scissorTest = true;
    renderer.initRenderTarget(this.target);
  }

  /** Draws each `{ tile, camera }`. */
  draw(views) {
    if (!views.length) return;
    const { renderer, scene, target, columns, tileSide } = this;
    const materials = new Map();
    scene.traverseVisible((object) => {
      if (!object.material) return;
      materials.set(object, object.material);
      object.material = casterFor(object);
    });
    for (const { tile, camera } of views) {
      target.scissor.copy(target.viewport.set(tile % columns, Math.floor(tile / columns), 1, 1).multiplyScalar(tileSide));
      renderer.setRenderTarget(target);
      renderer.clearDepth();
      renderer.render(scene, camera);
    }
    materials.forEach((material, object) => (object.material = material));
  }
}
