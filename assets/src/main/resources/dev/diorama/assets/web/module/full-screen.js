// Shaders that run once for each pixel.
import * as THREE from 'three';

const ANY_CAMERA = new THREE.Camera();

/** One triangle that covers the picture, at the far plane. Its shader has `point`, from 0 to 1. */
export function fullScreenMesh(fragmentShader, uniforms, options = { depthTest: false }) {
  const geometry = new THREE.BufferGeometry().setAttribute('position', new THREE.Float32BufferAttribute([-1, -1, 1, 3, -1, 1, -1, 3, 1], 3));
  const material = new THREE.ShaderMaterial({
    vertexShader: 'out vec2 point; void main() { point = position.xy * 0.5 + 0.5; gl_Position = vec4(position, 1); }',
    fragmentShader: `#include <common>\nin vec2 point;\n${fragmentShader}`,
    uniforms,
    depthWrite: false,
    ...options,
  });
  return Object.assign(new THREE.Mesh(geometry, material), { frustumCulled: false, raycast() {} });
}

/** A function that runs the shader into a target, with values for its uniforms. */
export function fullScreenPass(renderer, fragmentShader, options) {
  const uniforms = {};
  const mesh = fullScreenMesh(fragmentShader, uniforms, options);
  return (target, values) => {
    for (const [name, value] of Object.entries(values)) (uniforms[name] ??= {}).value = value;
    renderer.setRenderTarget(target);
    renderer.render(mesh, ANY_CAMERA);
  };
}

export function halfFloatTarget(width, height, options) {
  return new THREE.WebGLRenderTarget(width, height, { type: THREE.HalfFloatType, depthBuffer: false, ...options });
}
