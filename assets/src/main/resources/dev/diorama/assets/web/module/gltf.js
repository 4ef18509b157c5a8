// What three.js's glTF loader leaves unread, or reads too coarsely.
import * as THREE from 'three';

/** Each node of the file: its `json`, its `object`, and the `parts` and `meshes` that are its own and no child node's. */
export async function readNodes(parser) {
  const objects = await parser.getDependencies('node');
  const known = new Set(objects);
  const own = (object) => [object, ...object.children.filter((child) => !known.has(child)).flatMap(own)];
  return objects.map((object, index) => {
    const parts = own(object);
    return { json: parser.json.nodes[index], object, parts, meshes: parts.filter((part) => part.geometry) };
  });
}

/** The numbers of one attribute of a node's GPU instances, or null. */
export async function instanceAttribute(parser, node, name) {
  const index = node.extensions?.EXT_mesh_gpu_instancing?.attributes[name];
  if (index === undefined) return null;
  const accessor = await parser.getDependency('accessor', index);
  const { count, itemSize } = accessor;
  return Array.from({ length: count * itemSize }, (_, i) => accessor.getComponent(Math.floor(i / itemSize), i % itemSize));
}

/** An image whose pixels are data, which the browser must neither premultiply nor convert. */
export async function loadDataImage(parser, index) {
  const { bufferView, uri } = parser.json.images[index];
  const file = uri === undefined
    ? new Blob([await parser.getDependency('bufferView', bufferView)])
    : await (await fetch(THREE.LoaderUtils.resolveURL(uri, parser.options.path))).blob();
  const texture = new THREE.Texture(await createImageBitmap(file, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' }));
  return Object.assign(texture, { flipY: false, generateMipmaps: false, minFilter: THREE.NearestFilter, magFilter: THREE.NearestFilter, needsUpdate: true });
}

/** Another geometry over the same buffers. */
export function sharingBuffers({ attributes, index, boundingBox, boundingSphere, userData }) {
  return Object.assign(new THREE.BufferGeometry(), { attributes: { ...attributes }, index, boundingBox, boundingSphere, userData });
}

export function isShown(object) {
  return !object || (object.visible && isShown(object.parent));
}

/** The box in the world of an object that has a geometry. Instanced and skinned meshes have one of their own. */
export function worldBox(object, box = new THREE.Box3()) {
  const owner = object.computeBoundingBox ? object : object.geometry;
  if (!owner.boundingBox) owner.computeBoundingBox();
  return box.copy(owner.boundingBox).applyMatrix4(object.matrixWorld);
}

/** KHR_node_visibility, and the channels that animate it. */
export async function applyVisibility({ parser, animations }, nodes) {
  for (const { json, object } of nodes) {
    if (json.extensions?.KHR_node_visibility?.visible === false) object.visible = false;
  }
  for (const [index, { channels, samplers }] of (parser.json.animations ?? []).entries()) {
    for (const { target, sampler } of channels) {
      const found = target.extensions?.KHR_animation_pointer?.pointer.match(/^\/nodes\/(\d+)\/.*\/visible$/);
      if (!found) continue;
      const [times, values] = await Promise.all(['input', 'output'].map((key) => parser.getDependency('accessor', samplers[sampler][key])));
      animations[index].tracks.push(new THREE.BooleanKeyframeTrack(`${nodes[found[1]].object.uuid}.visible`, times.array, Array.from(values.array, Boolean)));
      animations[index].resetDuration();
    }
  }
}

/** Shaders have only floats, so a skinned mesh's joints go to them relative to the first, and not to the world's origin. */
export function skinFromFirstJoint(mesh) {
  const { skeleton } = mesh;
  const origin = () => new THREE.Vector3().setFromMatrixPosition(skeleton.bones[0].matrixWorld);
  // Its bounds are those of one pose.
  mesh.frustumCulled = false;
  skeleton.update = () => {
    const toOrigin = new THREE.Matrix4().makeTranslation(origin().negate());
    const joint = new THREE.Matrix4();
    skeleton.bones.forEach((bone, i) => joint.multiplyMatrices(toOrigin, bone.matrixWorld).multiply(skeleton.boneInverses[i]).toArray(skeleton.boneMatrices, 16 * i));
    if (skeleton.boneTexture) skeleton.boneTexture.needsUpdate = true;
  };
  mesh.onBeforeRender = () => {
    mesh.bindMatrixInverse.copy(mesh.matrixWorld.setPosition(0, 0, 0)).invert();
    mesh.matrixWorld.setPosition(origin());
  };
  mesh.onAfterRender = () => {
    mesh.updateWorldMatrix(false, false);
    mesh.bindMatrixInverse.copy(mesh.matrixWorld).invert();
  };
}
