// Where a scene's contents are, for framing.
import * as THREE from 'three';
import { worldBox } from 'diorama';

const MAX_SITES = 20;

/** The boxes around groups of objects that lie so far apart that one view would show none of them, the fullest first. */
export function findSites(model) {
  const boxes = [];
  model.traverseVisible((object) => object.geometry && boxes.push(worldBox(object)));
  const sites = [];
  for (let left = boxes.filter((box) => !box.isEmpty()); left.length && sites.length < MAX_SITES; ) {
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
