// What a walker bumps into: all that is drawn, and volumes with collision, but nothing whose collision is None.
// Only the triangles in a column around the walker are kept.
import * as THREE from 'three';
import { isShown, worldBox } from 'diorama';

/** In metres, from the middle of the column to its sides. */
const COLUMN = 3;
const UNIT_CUBE = new THREE.BoxGeometry();
const DOWN = new THREE.Vector3(0, -1, 0);

function collisionOf(object) {
  return object ? (object.userData.diorama?.collision ?? collisionOf(object.parent)) : undefined;
}

function addTriangles({ index, attributes: { position } }, matrix, column, triangles) {
  const local = column.clone().applyMatrix4(matrix.clone().invert());
  const triangle = new THREE.Triangle();
  const box = new THREE.Box3();
  const corners = [triangle.a, triangle.b, triangle.c];
  for (let first = 0, count = (index ?? position).count; first + 2 < count; first += 3) {
    for (let i = 0; i < 3; i++) corners[i].fromBufferAttribute(position, index ? index.getX(first + i) : first + i);
    if (!box.setFromPoints(corners).intersectsBox(local)) continue;
    corners.forEach((corner) => corner.applyMatrix4(matrix));
    if (box.setFromPoints(corners).intersectsBox(column) && triangle.getArea() > 0) triangles.push({ triangle: triangle.clone(), box: box.clone() });
  }
}

export class Collider {
  #column = new THREE.Box3();
  #triangles = [];

  constructor(model, bounds) {
    Object.assign(this, { model, bounds });
  }

  /** The triangles whose boxes meet this one, which must be narrower than the column. */
  #near(box) {
    const { min, max } = this.#column;
    if (box.min.x < min.x || box.max.x > max.x || box.min.z < min.z || box.max.z > max.z) this.#gather(box.getCenter(new THREE.Vector3()));
    return this.#triangles.filter((each) => each.box.intersectsBox(box)).map(({ triangle }) => triangle);
  }

  #gather({ x, z }) {
    const column = this.#column.set(new THREE.Vector3(x - COLUMN, this.bounds.min.y - COLUMN, z - COLUMN), new THREE.Vector3(x + COLUMN, this.bounds.max.y + COLUMN, z + COLUMN));
    const [matrix, box] = [new THREE.Matrix4(), new THREE.Box3()];
    this.#triangles = [];
    this.model.traverse((object) => {
      const collision = collisionOf(object);
      if (collision === 'none') return;
      if (collision && object.userData.diorama?.role === 'volume') addTriangles(UNIT_CUBE, object.matrixWorld, column, this.#triangles);
      if (!object.isMesh || object.isSkinnedMesh || object.material.isShaderMaterial || !isShown(object) || !worldBox(object, box).intersectsBox(column)) return;
      for (let i = 0; i < (object.isInstancedMesh ? object.count : 1); i++) {
        if (object.isInstancedMesh) object.getMatrixAt(i, matrix);
        else matrix.identity();
        matrix.premultiply(object.matrixWorld);
        if (box.copy(object.geometry.boundingBox).applyMatrix4(matrix).intersectsBox(column)) addTriangles(object.geometry, matrix, column, this.#triangles);
      }
    });
  }

  /** The heights of all surfaces above and below a point, from the lowest. */
  heightsAt({ x, z }) {
    const ray = new THREE.Ray(new THREE.Vector3(x, this.bounds.max.y + COLUMN, z), DOWN);
    return this.#near(new THREE.Box3(new THREE.Vector3(x, this.bounds.min.y - COLUMN, z), ray.origin))
      .flatMap(({ a, b, c }) => ray.intersectTriangle(a, b, c, false, new THREE.Vector3())?.y ?? [])
      .sort((a, b) => a - b);
  }

  /** The height of the first surface under a point; undefined if there is none. */
  groundUnder(point) {
    return this.heightsAt(point).findLast((height) => height <= point.y);
  }

  /** Moves the middle of a sphere sideways, out of what it overlaps. */
  pushOut(middle, radius) {
    const nearest = new THREE.Vector3();
    for (const triangle of this.#near(new THREE.Box3().expandByPoint(middle).expandByScalar(radius))) {
      const away = triangle.closestPointToPoint(middle, nearest).sub(middle).negate();
      const wanted = Math.sqrt(Math.max(radius ** 2 - away.y ** 2, 0));
      const apart = away.setY(0).length();
      if (apart > 1e-6 && apart < wanted) middle.addScaledVector(away, wanted / apart - 1);
    }
    return middle;
  }
}
