// How a substance answers light: Appendix B of glTF's specification, and its extensions' layers.
// Include substance.glsl and light.glsl first.

float schlick(float cosine) {
  float x = 1.0 - cosine;
  return x * x * x * x * x;
}

// The GGX distribution times its height-correlated visibility.
float highlight(vec3 normal, float roughness, vec3 toEye, vec3 toLight, vec3 halfway) {
  float a2 = roughness * roughness * roughness * roughness;
  float nv = max(dot(normal, toEye), 1e-4), nl = max(dot(normal, toLight), 1e-4), nh = dot(normal, halfway);
  float d = max(nh * nh * (a2 - 1.0) + 1.0, a2);
  return 0.5 * a2 / (PI * d * d * (nl * sqrt(nv * nv * (1.0 - a2) + a2) + nv * sqrt(nl * nl * (1.0 - a2) + a2)));
}

// The "Charlie" distribution of fibres, with Ashikhmin's visibility.
float fuzz(float roughness, float nv, float nl, float nh) {
  float sharpness = 1.0 / (roughness * roughness);
  return (2.0 + sharpness) * pow(max(1.0 - nh * nh, 1e-6), 0.5 * sharpness) / (8.0 * PI * (nl + nv - nl * nv));
}

// Least-squares fits to three integrals over all directions of light, which spare a lookup: of
// `highlight`, of it times `schlick`, and of `fuzz`. Their RMS errors are 0.010, 0.014 and 0.033.
const mat4 HIGHLIGHT_ALBEDO = mat4(
    0.9595, -0.0907, 0.8439, -0.7869, 0.5757, 1.4199, -9.7942, 7.0923,
    -1.5508, -4.9632, 21.3830, -11.7284, 0.2911, 4.1442, -12.0627, 5.2730);
const mat4 GRAZING_ALBEDO = mat4(
    0.0077, -0.1978, 0.4594, 1.8183, 0.0208, -1.0141, 8.4038, -14.2585,
    -0.0889, 3.4547, -22.0842, 26.5402, 0.0621, -2.2948, 13.4824, -14.2365);
const mat4 FUZZ_ALBEDO = mat4(
    -0.0077, 0.7586, -6.0542, 8.9703, -0.0261, -6.5973, 48.1684, -50.3033,
    0.2834, 16.4472, -91.5946, 83.2819, -0.1022, -10.3391, 50.2298, -42.3800);

float albedo(mat4 fit, float roughness, float nv) {
  float x = min(1.0 - sqrt(nv), 0.8);
  vec4 byAngle = fit[0] + roughness * (fit[1] + roughness * (fit[2] + roughness * fit[3]));
  return clamp(byAngle.x + x * (byAngle.y + x * (byAngle.z + x * byAngle.w)), 0.0, 1.0);
}

float facing(vec3 normal, vec3 toEye) {
  return clamp(dot(normal, toEye), 1e-4, 1.0);
}

// The share of the light that the coat takes from all beneath it.
float coatShare(Substance s, vec3 toEye) {
  return LAYERED ? s.coat * mix(0.04, 1.0, schlick(facing(s.coatNormal, toEye))) : 0.0;
}

// What one lux from one direction sends to the eye.
vec3 underLight(Substance s, vec3 toEye, vec3 toLight) {
  vec3 halfway = unit(toEye + toLight, s.normal);
  float nl = max(dot(s.normal, toLight), 0.0);
  float edge = schlick(clamp(dot(toEye, halfway), 0.0, 1.0));
  vec3 fresnel = mix(s.headOn, vec3(s.grazing), edge);
  vec3 sum = s.colour * ((1.0 - s.metallic) * (1.0 - s.transmission) * (1.0 - most(fresnel)) / PI)
      + mix(fresnel, mix(s.colour, vec3(1), edge), s.metallic) * highlight(s.normal, s.roughness, toEye, toLight, halfway);
  if (!LAYERED) return sum * nl;

  float nv = facing(s.normal, toEye);
  sum = sum * (1.0 - most(s.sheen) * albedo(FUZZ_ALBEDO, s.sheenRoughness, nv))
      + s.sheen * fuzz(s.sheenRoughness, nv, nl, dot(s.normal, halfway));
  float coat = highlight(s.coatNormal, s.coatRoughness, toEye, toLight, halfway) * max(dot(s.coatNormal, toLight), 0.0);
  return mix(sum * nl, vec3(coat), coatShare(s, toEye));
}

// Of even light, the share that leaves after one bounce among the microfacets, and after more
// (Fdez-Aguera, 2019). Without the second, rough metal would lose most of its light.
mat2x3 bounces(vec3 headOn, float grazing, float whole, float atEdge) {
  vec3 once = headOn * (whole - atEdge) + grazing * atEdge;
  vec3 again = mix(headOn, vec3(grazing), 1.0 / 21.0) * (1.0 - whole);
  return mat2x3(once, once * again / (1.0 - again));
}

// A rough surface reflects from nearer to its normal than a mirror does.
vec3 reflection(vec3 normal, float roughness, vec3 toEye, vec3 ambient) {
  float lean = roughness * roughness * roughness * roughness;
  return blurred(unit(mix(reflect(-toEye, normal), normal, lean), normal), roughness, ambient);
}

// What the environment sends to the eye, and the share of the light from behind that gets through.
vec3 underEnvironment(Substance s, vec3 toEye, out vec3 passed) {
  float nv = facing(s.normal, toEye);
  float whole = albedo(HIGHLIGHT_ALBEDO, s.roughness, nv);
  float atEdge = min(albedo(GRAZING_ALBEDO, s.roughness, nv), whole);
  mat2x3 shares = bounces(s.headOn, s.grazing, whole, atEdge) * (1.0 - s.metallic);
  vec3 entering = s.colour * (1.0 - s.metallic - most(shares[0] + shares[1]));
  if (s.metallic > 0.0) shares += bounces(min(s.colour, 1.0), 1.0, whole, atEdge) * s.metallic;

  vec3 ambient = ambientLight(s.normal);
  vec3 sum = shares[0] * reflection(s.normal, s.roughness, toEye, ambient)
      + (shares[1] + entering * (1.0 - s.transmission)) * ambient;
  passed = vec3(0);
  if (LAYERED) {
    float fibres = albedo(FUZZ_ALBEDO, s.sheenRoughness, nv);
    float beneath = 1.0 - most(s.sheen) * fibres;
    float coatFacing = facing(s.coatNormal, toEye);
    float coat = s.coat * mix(
        albedo(GRAZING_ALBEDO, s.coatRoughness, coatFacing), albedo(HIGHLIGHT_ALBEDO, s.coatRoughness, coatFacing), 0.04);
    sum = sum * beneath + s.sheen * fibres * ambient;
    if (coat > 0.0) sum = mix(sum, reflection(s.coatNormal, s.coatRoughness, toEye, ambient), coat);
    passed = entering * s.transmission * beneath * (1.0 - coat);
  }
  return sum * s.occlusion;
}
