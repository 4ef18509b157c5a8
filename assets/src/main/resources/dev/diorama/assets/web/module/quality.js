// What a picture may cost. A GPU hardly notices anisotropy and multisampling, but a software driver spends most of a
// heavy frame on them.

const MAX_ANISOTROPIC_TRIANGLES = 1e6;
const MAX_MULTISAMPLED_TRIANGLES = 8e6;

export function qualityFor(renderer, model) {
  const gl = renderer.getContext();
  const device = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  if (!/llvmpipe|swiftshader|basic render/i.test(device)) return { anisotropy: 8, samples: 4 };
  let triangles = 0;
  model.traverse(({ geometry, count }) => (triangles += ((geometry?.index?.count ?? 0) / 3) * (count ?? 1)));
  return { anisotropy: triangles > MAX_ANISOTROPIC_TRIANGLES ? 1 : 4, samples: triangles > MAX_MULTISAMPLED_TRIANGLES ? 0 : 4 };
}
