// Point, spot and area lights with shadows. three.js takes a texture unit for each light's shadow, and so fails past a
// dozen. Here the lamps that matter most to the view fill a fixed number of slots, each with six tiles of one atlas.
import * as THREE from 'three';
import { BAKE } from './baked-light.js';
import { isShown } from './gltf.js';
import { SHADOW_LOOKUP, ShadowAtlas } from './shadow-atlas.js';

const MAX_LAMPS = 64;
const LAMP_VECTORS = 5;
/** The uniform vectors that a material, the sun and a bake may need. */
const OTHER_VECTORS = 160;
/** In metres. Nearer surfaces, such as the lamp's own bulb, cast no shadow. */
const LAMP_NEAR = 0.05;
/** A spot up to this wide has one shadow map, and not a cube of them. */
const NARROW_CONE = THREE.MathUtils.degToRad(55);
/** While things move, so many lamps a frame draw their shadows again. */
const REDRAWS = 4;

/** The faces look along +X, -X, +Y, -Y, +Z and -Z of the lamp. A narrow spot has only the last. */
const CUBE_FACES = [0, 1, 2].flatMap((axis) => [1, -1].map((sign) => {
  const along = (index, length) => new THREE.Vector3().setComponent(index % 3, length);
  return new THREE.Quaternion().setFromRotationMatrix(new THREE.Matrix4().makeBasis(along(axis + 1, -sign), along(axis + 2, 1), along(axis, -sign)));
}));

const lampDeclarations = (slots, columns) => /* glsl */ `
  ${SHADOW_LOOKUP}
  // A lamp is five vectors:
  //   0: position in view space, range
  //   1: colour, slot in the shadow atlas
  //   2: the rotation from view space to the lamp's, as a quaternion
  //   3: scale and offset of the cone's cosine, tangent of the shadow maps' half angle (0 for no shadow), their near plane
  //   4: half the size of an area light
  uniform vec4 lamps[${LAMP_VECTORS * slots}];
  uniform int lampCount;
  uniform highp sampler2DShadow lampShadows;

  vec3 rotated(vec4 quaternion, vec3 v) {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
  }

  // Lambert's formula: the mean direction to a rectangle at the origin, as long as the light that one candela of it gives.
  vec3 rectangleIrradiance(vec2 halfSize, vec3 point) {
    vec3 sum = vec3(0), from = normalize(vec3(-halfSize.x, halfSize.y, 0) - point);
    for (int i = 0; i < 4; i++) {
      vec3 to = normalize(vec3(halfSize * (vec2((i + 1) >> 1 & 1, i >> 1) * 2.0 - 1.0), 0) - point);
      float chord = distance(from, to);
      sum += normalize(cross(from, to - from)) * (chord < 0.2 ? chord : 2.0 * asin(chord / 2.0));
      from = to;
    }
    return sum / (8.0 * halfSize.x * halfSize.y);
  }

  // The point and its normal are in the lamp's space.
  float lampVisibility(int slot, vec3 point, vec3 normal, float tangent, float near, float far) {
    float texel = 2.0 * tangent * ${columns}.0 / float(textureSize(lampShadows, 0).x);
    point += normal * (texel * max3(abs(point)) * shadowBias(normal, normalize(point)));
    vec3 size = abs(point);
    int axis = tangent != 1.0 || size.z >= max(size.x, size.y) ? 2 : size.y >= size.x ? 1 : 0;
    point = axis == 2 ? point : axis == 1 ? point.zxy : point.yzx;
    float depth = abs(point.z);
    vec2 place = vec2(-sign(point.z) * point.x, point.y) / (depth * tangent);
    return litShare(lampShadows, ${columns}, 6 * slot + 2 * axis + int(point.z < 0.0), vec3(place * 0.5 + 0.5, far / (far - near) * (1.0 - near / depth) - 2e-7));
  }
`;

const LAMP_LIGHTING = /* glsl */ `
  for (int i = 0; i < ${LAMP_VECTORS} * lampCount; i += ${LAMP_VECTORS}) {
    vec3 offset = geometryPosition - lamps[i].xyz;
    float squared = max(dot(offset, offset), 1e-6);
    float window = 1.0 - pow2(squared / pow2(lamps[i].w));
    if (window <= 0.0) continue;
    vec4 toLamp = lamps[i + 2], cone = lamps[i + 3];
    vec3 local = rotated(toLamp, offset), toLight = -offset * inversesqrt(squared);
    float share = pow2(saturate(-local.z * inversesqrt(squared) * cone.x + cone.y)) / squared;
    if (lamps[i + 4].x > 0.0 && local.z < 0.0) {
      vec3 arriving = rectangleIrradiance(lamps[i + 4].xy, local);
      share = length(arriving);
      toLight = rotated(vec4(-toLamp.xyz, toLamp.w), arriving / share);
    }
    if (!(share > 0.0) || dot(toLight, geometryNormal) <= 0.0) continue;
    if (cone.z > 0.0) share *= lampVisibility(int(lamps[i + 1].w), local, rotated(toLamp, nonPerturbedNormal), cone.z, cone.w, lamps[i].w);
    RE_Direct(IncidentLight(lamps[i + 1].rgb * window * share, toLight, true), geometryPosition, geometryNormal, geometryViewDir,
      geometryClearcoatNormal, material, reflectedLight);
  }
`;

/** The file's lights. `disable` keeps three.js from shining one itself, and those that a bake holds are left out. */
export function readLights(parser, nodes) {
  return nodes.flatMap(({ json, object, parts }) => {
    const light = parser.json.extensions?.KHR_lights_punctual?.lights[json.extensions?.KHR_lights_punctual?.light];
    if (!light) return [];
    const disable = () => parts.filter((part) => part.isLight).forEach((part) => part.layers.disableAll());
    if (json.extensions[BAKE]?.lightBaked) {
      disable();
      return [];
    }
    const colour = new THREE.Vector3(...(light.color ?? [1, 1, 1])).multiplyScalar(light.intensity ?? 1);
    return [{ light, object, disable, colour, castsShadows: light.extras?.diorama?.shadows !== false }];
  });
}

function describeLamp({ light, object, colour, castsShadows }, exposure) {
  const isSpot = light.type === 'spot';
  const { innerConeAngle = 0, outerConeAngle = Math.PI / 4 } = light.spot ?? {};
  const { width, height } = light.extras?.diorama ?? {};
  const halfSize = isSpot && width > 0 && height > 0 ? [width / 2, height / 2] : [0, 0];
  const coneScale = isSpot ? 1 / Math.max(Math.cos(innerConeAngle) - Math.cos(outerConeAngle), 1e-3) : 0;
  const brightness = Math.max(...colour);
  // With no range, it ends where it adds 1/1024 of white.
  const range = light.range || Math.sqrt((1024 * brightness * exposure) / Math.PI) + Math.hypot(...halfSize);
  const tangent = isSpot && outerConeAngle < NARROW_CONE ? 1.02 * Math.tan(outerConeAngle) : 1;
  return {
    object, colour, brightness, range, halfSize,
    cone: [coneScale, isSpot ? -Math.cos(outerConeAngle) * coneScale : 1],
    tangent: castsShadows ? tangent : 0,
    near: Math.min(LAMP_NEAR, range / 64),
    position: new THREE.Vector3(),
    rotation: new THREE.Quaternion(),
    drawnAt: new THREE.Matrix4(),
  };
}

function shadowViews({ position, rotation, tangent, near, range, cone }, slot) {
  const faces = tangent === 0 ? [] : tangent !== 1 ? [5] : cone[0] ? [0, 1, 2, 3, 5] : [0, 1, 2, 3, 4, 5];
  return faces.map((face) => {
    const camera = new THREE.PerspectiveCamera(THREE.MathUtils.radToDeg(2 * Math.atan(tangent)), 1, near, range);
    camera.position.copy(position);
    camera.quaternion.multiplyQuaternions(rotation, CUBE_FACES[face]);
    return { tile: 6 * slot + face, camera };
  });
}

/** Those that reach into the view, the brightest at the eye first. */
function lampsInView(lamps, camera) {
  const frustum = new THREE.Frustum().setFromProjectionMatrix(camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse));
  const eye = camera.getWorldPosition(new THREE.Vector3());
  const weight = ({ brightness, position }) => brightness / (1 + position.distanceToSquared(eye));
  lamps.forEach(({ object, position, rotation }) => object.matrixWorld.decompose(position, rotation, new THREE.Vector3()));
  return lamps.filter(({ object, position, range }) => isShown(object) && frustum.intersectsSphere(new THREE.Sphere(position, range)))
    .sort((a, b) => weight(b) - weight(a));
}

/** Returns a shader patch, or null if there are no lamps. */
export function createLamps(lights, renderer, scene, exposure) {
  const punctual = lights.filter(({ light }) => light.type !== 'directional');
  punctual.forEach(({ disable }) => disable());
  const lamps = punctual.map((each) => describeLamp(each, exposure)).filter(({ brightness }) => brightness > 0);
  if (!lamps.length) return null;

  const capacity = Math.min(lamps.length, MAX_LAMPS, Math.floor((renderer.capabilities.maxFragmentUniforms - OTHER_VECTORS) / LAMP_VECTORS));
  const slots = Array.from({ length: capacity }, () => null);
  const atlas = new ShadowAtlas(renderer, scene, Math.ceil(Math.sqrt(6 * capacity)), lamps.some(({ tangent }) => tangent) ? 512 : 1);
  const uniforms = { lamps: { value: new Float32Array(4 * LAMP_VECTORS * capacity) }, lampCount: { value: 0 }, lampShadows: { value: atlas.texture } };
  // In the order in which they became stale.
  const stale = new Set();
  return {
    uniforms,
    declarations: lampDeclarations(capacity, atlas.columns),
    lighting: LAMP_LIGHTING,
    update(camera, moved) {
      const chosen = lampsInView(lamps, camera).slice(0, capacity);
      if (moved) slots.filter(Boolean).forEach((lamp) => stale.add(lamp));
      const redrawn = new Set([...stale].filter((lamp) => chosen.includes(lamp)).slice(0, REDRAWS));
      const viewToWorld = camera.getWorldQuaternion(new THREE.Quaternion());
      const views = chosen.flatMap((lamp, i) => {
        const isKept = slots.includes(lamp) && lamp.drawnAt.equals(lamp.object.matrixWorld) && !redrawn.has(lamp);
        const slot = [slots.indexOf(lamp), slots.indexOf(null), slots.findIndex((other) => !chosen.includes(other))].find((found) => found >= 0);
        slots[slot] = lamp;
        uniforms.lamps.value.set([
          ...lamp.position.clone().applyMatrix4(camera.matrixWorldInverse), lamp.range,
          ...lamp.colour, slot,
          ...lamp.rotation.clone().invert().multiply(viewToWorld),
          ...lamp.cone, lamp.tangent, lamp.near,
          ...lamp.halfSize,
        ], 4 * LAMP_VECTORS * i);
        if (isKept) return [];
        stale.delete(lamp);
        lamp.drawnAt.copy(lamp.object.matrixWorld);
        return shadowViews(lamp, slot);
      });
      uniforms.lampCount.value = chosen.length;
      atlas.draw(views);
    },
  };
}
