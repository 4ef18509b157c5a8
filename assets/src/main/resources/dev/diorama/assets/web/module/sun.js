// The sun, with cascaded shadow maps. A cascade covers more than the view needs, and is kept until the view leaves it.
import * as THREE from 'three';
import { isShown } from './gltf.js';
import { SHADOW_LOOKUP, ShadowAtlas } from './shadow-atlas.js';

const CASCADES = 4;
const CASCADE_SIDE = 1536;
const CASCADE_MARGIN = 1.3;
/** In metres: how far shadows reach at least, from the eye and from what casts them. */
const SHADOW_REACH = 2000;

const SUN_DECLARATIONS = /* glsl */ `
  ${SHADOW_LOOKUP}
  uniform vec3 toSun, sunlight;
  uniform highp sampler2DShadow sunShadows;
  uniform mat4 toCascade[${CASCADES}];
  // In metres, and 0 for a cascade that is not in use.
  uniform float cascadeTexel[${CASCADES}];

  float sunVisibility(vec3 point, vec3 normal, vec3 toLight) {
    vec3 bias = normal * shadowBias(normal, toLight);
    vec3 place;
    int finest = -1;
    for (int i = ${CASCADES - 1}; i >= 0; i--) {
      vec3 here = (toCascade[i] * vec4(point + bias * cascadeTexel[i], 1)).xyz;
      if (cascadeTexel[i] > 0.0 && max3(abs(here)) < 0.995) {
        finest = i;
        place = here;
      }
    }
    return finest < 0 ? 1.0 : litShare(sunShadows, 2, finest, place * 0.5 + 0.5);
  }
`;

const SUN_LIGHTING = /* glsl */ `
  vec3 sunInView = mat3(viewMatrix) * toSun;
  if (dot(sunInView, geometryNormal) > 0.0) {
    IncidentLight sun = IncidentLight(sunlight * sunVisibility(geometryPosition, nonPerturbedNormal, sunInView), sunInView, true);
    RE_Direct(sun, geometryPosition, geometryNormal, geometryViewDir, geometryClearcoatNormal, material, reflectedLight);
  }
`;

/** The box, in the sun's space, around what the camera sees between two depths. */
function sliceBox(camera, near, far, viewToSun) {
  const box = new THREE.Box3();
  for (let corner = 0; corner < 8; corner++) {
    const point = new THREE.Vector3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, -1).applyMatrix4(camera.projectionMatrixInverse);
    const depth = corner & 4 ? far : near;
    box.expandByPoint((camera.isOrthographicCamera ? point.setZ(-depth) : point.multiplyScalar(-depth / point.z)).applyMatrix4(viewToSun));
  }
  return box;
}

function widthOf({ min, max }) {
  return Math.max(max.x - min.x, max.y - min.y, 1e-3);
}

/** The boxes that the cascades must cover, from the finest. One that would add little to the next is null. */
function cascadeBoxes(camera, bounds, worldToSun) {
  const depths = bounds.clone().applyMatrix4(camera.matrixWorldInverse);
  const near = Math.max(camera.near, -depths.max.z);
  const far = Math.min(camera.far, -depths.min.z, Math.max(SHADOW_REACH, 20 * near));
  const first = Math.max(near, Math.min(far / 16, 2));
  const split = (i) => (i ? first * (far / first) ** (i / CASCADES) : near);
  const scene = bounds.clone().applyMatrix4(worldToSun);
  const viewToSun = worldToSun.clone().multiply(camera.matrixWorld);
  const boxes = Array.from({ length: CASCADES }, () => null);
  for (let i = CASCADES - 1, coarser; i >= 0 && near < far; i--) {
    const box = sliceBox(camera, split(i), split(i + 1), viewToSun).intersect(scene);
    if (box.isEmpty()) continue;
    box.max.z = Math.min(scene.max.z, box.max.z + SHADOW_REACH);
    if (coarser && widthOf(box) > 0.6 * widthOf(coarser)) coarser.union(box);
    else boxes[i] = coarser = box;
  }
  return boxes;
}

function cascadeAround(box, sunToWorld) {
  const half = (CASCADE_MARGIN * widthOf(box)) / 2;
  const size = new THREE.Vector3(half, half, (box.max.z - box.min.z + half) / 2);
  const middle = box.getCenter(new THREE.Vector3());
  const camera = new THREE.OrthographicCamera(-half, half, half, -half, -size.z, size.z);
  camera.quaternion.setFromRotationMatrix(sunToWorld);
  camera.position.copy(middle).applyMatrix4(sunToWorld);
  camera.updateMatrixWorld();
  return { camera, box: new THREE.Box3().setFromCenterAndSize(middle, size.multiplyScalar(2)) };
}

/**
 * Returns a shader patch, or null if there is no sun. The file's first directional light takes the sun's place.
 * It keeps `toSun` and `sunlight` in the shared uniforms up to date.
 */
export function createSun(lights, bounds, renderer, scene, shared) {
  const { toSun, sunlight } = shared;
  const own = lights.find(({ light, object }) => light.type === 'directional' && isShown(object));
  own?.disable();
  if (own) sunlight.value.copy(own.colour);
  if (!sunlight.value.lengthSq()) return null;

  const castsShadows = own?.castsShadows ?? true;
  const atlas = new ShadowAtlas(renderer, scene, 2, castsShadows ? CASCADE_SIDE : 1);
  const toCascade = Array.from({ length: CASCADES }, () => new THREE.Matrix4());
  const texels = new Float32Array(CASCADES);
  const drawnFor = new THREE.Vector3();
  let cascades = [];
  return {
    uniforms: { sunShadows: { value: atlas.texture }, toCascade: { value: toCascade }, cascadeTexel: { value: texels } },
    declarations: SUN_DECLARATIONS,
    lighting: SUN_LIGHTING,
    update(camera, moved) {
      if (own) toSun.value.set(0, 0, 1).transformDirection(own.object.matrixWorld);
      if (!castsShadows) return;
      if (!drawnFor.equals(toSun.value)) cascades = [];
      drawnFor.copy(toSun.value);
      const sunToWorld = new THREE.Matrix4().lookAt(toSun.value, new THREE.Vector3(), THREE.Object3D.DEFAULT_UP);
      const views = [];
      texels.fill(0);
      cascadeBoxes(camera, bounds, sunToWorld.clone().invert()).forEach((box, tile) => {
        if (!box) {
          if (moved) delete cascades[tile];
          return;
        }
        const fits = cascades[tile]?.box.containsBox(box) && widthOf(cascades[tile].box) < 2 * widthOf(box);
        if (!fits) cascades[tile] = cascadeAround(box, sunToWorld);
        const view = cascades[tile].camera;
        if (!fits || moved) views.push({ tile, camera: view });
        toCascade[tile].multiplyMatrices(view.matrixWorldInverse, camera.matrixWorld).premultiply(view.projectionMatrix);
        texels[tile] = (2 * view.right) / atlas.tileSide;
      });
      atlas.draw(views);
    },
  };
}
