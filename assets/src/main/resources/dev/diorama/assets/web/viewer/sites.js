// Where a scene's contents are, for framing.
import * as THREE from 'three';
import { worldBox } from 'diorama';

const MAX_SITES = 20;

/** An emitter's box reaches as far down as up. It is cut off at the lowest mesh, or an orbit could go under the ground. */
function visibleBoxes(model) {
  const [meshes, emitters] = [[], []];
  model.traverseVisible((object) => object.geometry && (object.material.isShaderMaterial ? emitters : meshes).push(worldBox(object)));
  const floor = meshes.reduce((lowest, box) => Math.min(lowest, box.min.y), Infinity);
  if (meshes.length) emitters.forEach(({ min, max }) => min.setY(THREE.MathUtils.clamp(floor, min.y, max.y)));
  return [...meshes, ...emitters].filter((box) => !box.isEmpty());
}

/**
 * The boxes around clusters of objects, the one with the most objects first. Clusters count as separate sites where they
 * lie so far apart that a view of all of them would show nothing. Each grows outwards from the median object until a gap.
 */
export function findSites(model) {
  const sites = [];
  for (let left = visibleBoxes(model); left.length && sites.length < MAX_SITES; ) {
    const seed = left.sort((a, b) => a.min.x - b.min.x)[left.length >> 1].min;
    left = left.map((box) => [box.distanceToPoint(seed), box]).sort(([a], [b]) => a - b).map(([, box]) => box);
    const site = left[0].clone();
    const end = left.findIndex((box) => {
      const isApart = box.distanceToPoint(seed) > Math.max(1e4, 50 * site.min.distanceTo(site.max));
      if (!isApart) site.union(box);
      return isApart;
    });
    sites.push([left.splice(0, end < 0 ? left.length : end).length, site]);
  }
  return sites.length ? sites.sort(([a], [b]) => b - a).map(([, site]) => site) : [new THREE.Box3().expandByPoint(new THREE.Vector3()).expandByScalar(0.5)];
}
