// Adds shader patches, fog and exposure to three.js's own materials.
//
// A patch has `uniforms`, GLSL `declarations`, and `lighting` statements, which run after three.js has looked up the
// environment. It may also have `vertexDeclarations`, `vertex` statements and default `attributes`, and an `update(camera)`.
import * as THREE from 'three';

const FOG_DECLARATIONS = /* glsl */ `
  uniform vec3 hazeColour;
  uniform float hazeDensity, exposure;
  in vec3 fromEye;
`;

// An opaque surface leaves in alpha the share of its light that ambient occlusion may dim.
const FINISH = /* glsl */ `
  float clearness = isOrthographic ? 1.0 : exp(-hazeDensity * length(fromEye));
  gl_FragColor.rgb = mix(hazeColour, gl_FragColor.rgb, clearness);
  #if !defined(BLENDED) && defined(STANDARD) && !defined(USE_TRANSMISSION)
    vec3 indirect = reflectedLight.indirectDiffuse + reflectedLight.indirectSpecular;
    gl_FragColor.a = min(occludable * clearness * dot(indirect, vec3(1)) / (dot(gl_FragColor.rgb, vec3(1)) + 1e-12), 1.0);
  #elif !defined(BLENDED)
    gl_FragColor.a = 0.0;
  #endif
  gl_FragColor.rgb = min(gl_FragColor.rgb * exposure, 65000.0);
`;

// Measured from the eye, since floats lose a distant place in the world. What shows through is exposed already.
const TRANSMISSION = THREE.ShaderChunk.transmission_fragment
  .replace('vWorldPosition', 'fromEye * mat3(viewMatrix)')
  .replace('cameraPosition - pos', '-pos')
  .replace('modelMatrix, viewMatrix', 'modelMatrix, mat4(mat3(viewMatrix))')
  .replace('transmitted.rgb', 'transmitted.rgb / exposure');

/** Returns a function that patches a material. */
export function materialPatcher(patches, shared, anisotropy) {
  const patched = new WeakSet();
  const key = THREE.MathUtils.generateUUID();
  return (material) => {
    if (patched.has(material) || material.isShaderMaterial) return;
    patched.add(material);
    const used = material.isMeshStandardMaterial ? patches : [];
    const all = (part) => used.map((patch) => patch[part] ?? '').join('\n');
    Object.values(material).filter((value) => value?.isTexture).forEach((texture) => (texture.anisotropy = anisotropy));
    if (material.transparent && material.blending === THREE.NormalBlending) {
      Object.assign(material, { blending: THREE.CustomBlending, blendSrcAlpha: THREE.ZeroFactor, blendDstAlpha: THREE.OneMinusSrcAlphaFactor });
    }
    material.defaultAttributeValues = Object.assign({}, ...used.map((patch) => patch.attributes));
    material.customProgramCacheKey = () => key + material.transparent;
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, shared, ...used.map((patch) => patch.uniforms));
      shader.vertexShader = shader.vertexShader
        .replace('void main() {', `out vec3 fromEye;\n${all('vertexDeclarations')}\n$&`)
        .replace('#include <fog_vertex>', `$&\nfromEye = mvPosition.xyz;\n${all('vertex')}`);
      shader.fragmentShader = shader.fragmentShader
        .replace('void main() {', `${material.transparent ? '#define BLENDED' : ''}\n${FOG_DECLARATIONS}\n${all('declarations')}\n$&\nfloat occludable = 1.0;`)
        .replace('#include <lights_fragment_maps>', `$&\n${all('lighting')}`)
        .replace('#include <transmission_fragment>', TRANSMISSION)
        .replace('#include <fog_fragment>', `$&\n${FINISH}`);
    };
    material.needsUpdate = true;
  };
}
