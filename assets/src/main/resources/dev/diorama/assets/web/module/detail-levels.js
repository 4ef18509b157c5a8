// DIORAMA_lods: each mesh, or cell of instances, is drawn at the coarsest level whose error is under a pixel.
import * as THREE from 'three';
import { sharingBuffers, worldBox } from './gltf.js';

const MAX_ERROR_PIXELS = 1;

function largestInstanceScale(mesh) {
  const matrix = new THREE.Matrix4();
  let largest = mesh.isInstancedMesh ? 0 : 1;
  for (let i = 0; mesh.isInstancedMesh && i < mesh.count; i++) largest = Math.max(largest, matrix.fromArray(mesh.instanceMatrix.array, 16 * i).getMaxScaleOnAxis());
  return largest;
}

export class DetailLevels {
  /** By mesh: its instances' largest scale, and its levels from the finest. */
  #meshes = new Map();

  static async load(parser, nodes) {
    const loaded = new DetailLevels();
    await Promise.all(nodes.flatMap(({ json, meshes }) => meshes.map(async (mesh, i) => {
      const coarser = parser.json.meshes[json.mesh]?.primitives[i]?.extensions?.DIORAMA_lods?.levels;
      if (!coarser) return;
      // Each mesh has geometries of its own, since three.js binds a geometry's buffers anew for every other instanced mesh.
      const levels = await Promise.all(coarser.map(async ({ indices, error }) =>
        ({ error, geometry: sharingBuffers(mesh.geometry).setIndex(await parser.getDependency('accessor', indices)) })));
      loaded.#meshes.set(mesh, { scale: largestInstanceScale(mesh), levels: [{ error: 0, geometry: mesh.geometry }, ...levels] });
    })));
    return loaded;
  }

  /** For a picture of so many rows. */
  select(camera, rows) {
    const eye = camera.getWorldPosition(new THREE.Vector3());
    const box = new THREE.Box3();
    for (const [mesh, { scale, levels }] of this.#meshes) {
      const distance = camera.isOrthographicCamera ? 1 : worldBox(mesh, box).distanceToPoint(eye);
      const pixelsPerUnit = (0.5 * rows * camera.projectionMatrix.elements[5] * scale * mesh.matrixWorld.getMaxScaleOnAxis()) / Math.max(distance, 1e-9);
      mesh.geometry = (levels.findLast(({ error }) => error * pixelsPerUnit < MAX_ERROR_PIXELS) ?? levels[0]).geometry;
    }
  }

  /** Gives the meshes their own geometry back, which is what rays and scripts should find. */
  restore() {
    for (const [mesh, { levels }] of this.#meshes) mesh.geometry = levels[0].geometry;
  }
}
