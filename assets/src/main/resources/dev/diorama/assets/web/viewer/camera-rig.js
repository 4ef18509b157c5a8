// The visitor's camera: its viewpoints, the glide from one to the next, and the controller that each one gets.
import * as THREE from 'three';
import { isShown } from 'diorama';
import { Collider } from './collision.js';
import { EYE_HEIGHT, forwardOf, isStanding, LookAround, Orbit, rotationOf, Walk } from './navigation.js';
import { findSites } from './sites.js';

/** What the editor calls a camera that its user has not named. */
const UNNAMED = /^camera_\d{4,}$/;
const GLIDE_SECONDS = 1.2;
const ORBIT_FOV = 45;
const WALKING_FOV = 60;
const WIDEST_FOV = 100;
const { degToRad, radToDeg } = THREE.MathUtils;

function poseOf(object, fov) {
  const { x: pitch, y: yaw } = new THREE.Euler().setFromQuaternion(object.getWorldQuaternion(new THREE.Quaternion()), 'YXZ');
  return { eye: object.getWorldPosition(new THREE.Vector3()), yaw, pitch, fov };
}

/** On an upright screen, what a square picture would show still fits across. */
function fittedFov(fov, aspect) {
  return Math.min(radToDeg(2 * Math.atan(Math.tan(degToRad(fov / 2)) / Math.min(aspect, 1))), Math.max(fov, WIDEST_FOV));
}

export class CameraRig {
  #perspective = new THREE.PerspectiveCamera();
  #orthographic = new THREE.OrthographicCamera();
  /** The file's camera that is looked through, as long as the visitor has not moved. */
  #fileCamera = null;
  #glide = null;
  #lastRotation = new THREE.Quaternion();

  /** `navigation` is `orbit`, `walk`, or `auto` to walk wherever one stands on a floor. */
  constructor(diorama, navigation) {
    Object.assign(this, { diorama, navigation, sites: findSites(diorama.model) });
    this.collider = new Collider(diorama.model, diorama.bounds);
    const cameras = [];
    diorama.model.traverse((object) => object.isCamera && cameras.push(object));
    const named = (camera) => camera.userData.name ?? camera.parent.userData.name ?? camera.name;
    const entrance = navigation === 'orbit' ? null : this.#findEntrance(cameras.length > 0);
    /** Each has a `name`, perhaps a `label` for visitors, and one of a `camera`, a `pose` to walk from, and a `site` to orbit. The first is the default. */
    this.viewpoints = [
      ...cameras.map((camera, i) => ({ name: named(camera) || `Camera ${i + 1}`, label: UNNAMED.test(named(camera)) && `Camera ${i + 1}`, camera })),
      ...(entrance ? [{ name: 'Walk', pose: entrance }] : []),
      ...this.sites.map((site, i) => ({ name: i ? `Orbit site ${i + 1}` : 'Orbit', site })),
    ];
  }

  /**
   * The pose to start walking from, or null. It is at a marker called spawn or start. In a scene with no such marker and no
   * camera it is on a floor near the middle, provided that this is indoors or that the navigation is `walk`.
   */
  #findEntrance(hasCameras) {
    const [marker] = this.diorama.filter(({ name, object }) => object.userData.diorama?.role === 'marker' && /spawn|start/i.test(name));
    if (marker) {
      const pose = poseOf(marker.object, WALKING_FOV);
      // A marker faces +Z, and a camera -Z.
      return { ...pose, eye: pose.eye.setY(pose.eye.y + EYE_HEIGHT), yaw: pose.yaw + Math.PI, pitch: 0 };
    }
    if (hasCameras) return null;
    const [site] = this.sites;
    const size = site.getSize(new THREE.Vector3());
    const along = size.x > size.z ? new THREE.Vector3(size.x, 0, 0) : new THREE.Vector3(0, 0, size.z);
    for (const share of [0.3, 0.15, 0, -0.15]) {
      const eye = site.getCenter(new THREE.Vector3()).addScaledVector(along, share);
      const heights = this.collider.heightsAt(eye);
      const floor = heights.findIndex((height, i) => (heights[i + 1] ?? Infinity) - height > 1.2 * EYE_HEIGHT);
      eye.y = heights[floor] + EYE_HEIGHT;
      const isFree = floor >= 0 && this.collider.pushOut(eye.clone(), 0.5).equals(eye);
      if (isFree && (this.navigation === 'walk' || (floor < heights.length - 1 && this.#isWalledIn(eye)))) {
        return { eye, yaw: size.x > size.z ? Math.PI / 2 : 0, pitch: 0, fov: WALKING_FOV };
      }
    }
    return null;
  }

  /** The inside of a solid shows no walls, since they face away. */
  #isWalledIn(eye) {
    return [0, 1, 2, 3].filter((side) => this.hit(new THREE.Ray(eye, forwardOf({ yaw: 0.3 + (side * Math.PI) / 2, pitch: 0 })))).length >= 3;
  }

  /** The nearest surface along a ray. */
  hit({ origin, direction }) {
    return new THREE.Raycaster(origin, direction).intersectObject(this.diorama.model).find(({ object }) => object.isMesh && isShown(object));
  }

  goTo({ camera, pose, site }, aspect, glides) {
    const from = this.controller && { eye: this.camera.position.clone(), rotation: this.#lastRotation.clone(), fov: this.controller.pose.fov };
    this.#glide = glides && from ? { from, seconds: 0 } : null;
    this.#fileCamera = camera ?? null;
    this.controller = camera ? this.#controllerFrom(camera) : pose ? new Walk({ ...pose, eye: pose.eye.clone() }, this.collider) : this.#orbitOf(site, aspect);
  }

  #orbitOf(site, aspect) {
    const { center, radius } = site.getBoundingSphere(new THREE.Sphere());
    const half = Math.atan(Math.tan(degToRad(fittedFov(ORBIT_FOV, aspect) / 2)) * Math.min(aspect, 1));
    const distance = (radius || 1) / Math.sin(half);
    const pose = { yaw: 0.46, pitch: -0.38, fov: ORBIT_FOV };
    return new Orbit({ ...pose, eye: forwardOf(pose).multiplyScalar(-distance).add(center) }, distance, site);
  }

  /** A camera at standing height walks. Otherwise one inside the scene turns on the spot, and one outside it orbits what it looks at. */
  #controllerFrom(camera) {
    const pose = poseOf(camera, camera.fov ?? ORBIT_FOV);
    if (this.navigation === 'walk' || (this.navigation === 'auto' && isStanding(pose.eye, this.collider))) return new Walk(pose, this.collider);
    const site = this.sites.toSorted((a, b) => a.distanceToPoint(pose.eye) - b.distanceToPoint(pose.eye))[0];
    const ray = new THREE.Ray(pose.eye, forwardOf(pose));
    const distance = site.containsPoint(pose.eye) ? 0 : (this.hit(ray)?.distance ?? site.getCenter(new THREE.Vector3()).sub(pose.eye).dot(ray.direction));
    return distance > 0 ? new Orbit(pose, distance, site) : new LookAround(pose);
  }

  /** Returns the controller for a gesture. It ends any glide, and the view no longer follows the file's camera. */
  takeControl() {
    if (this.#fileCamera && !this.#fileCamera.getWorldPosition(new THREE.Vector3()).equals(this.controller.pose.eye)) this.controller = this.#controllerFrom(this.#fileCamera);
    this.#fileCamera = this.#glide = null;
    return this.controller;
  }

  /** Returns whether it goes on moving by itself. `keys` is null if none is held. */
  advance(keys, seconds) {
    if (keys) return this.takeControl().advance(keys, seconds);
    if (!this.#glide) return !this.#fileCamera && this.controller.advance({ ahead: 0, turn: 0, side: 0, tilt: 0, zoom: 0 }, seconds);
    this.#glide.seconds += seconds;
    if (this.#glide.seconds >= GLIDE_SECONDS) this.#glide = null;
    return true;
  }

  /** Sets `camera` for a picture of this shape, and returns it. */
  frame(aspect) {
    const fileCamera = this.#fileCamera;
    const { pose } = this.controller;
    const camera = (this.camera = fileCamera?.isOrthographicCamera && !this.#glide ? this.#orthographic : this.#perspective);
    camera.position.copy(fileCamera?.getWorldPosition(new THREE.Vector3()) ?? pose.eye);
    camera.quaternion.copy(fileCamera?.getWorldQuaternion(new THREE.Quaternion()) ?? rotationOf(pose));
    let { fov } = pose;
    if (this.#glide) {
      const { from, seconds } = this.#glide;
      const left = 1 - THREE.MathUtils.smootherstep(seconds, 0, GLIDE_SECONDS);
      camera.position.lerp(from.eye, left);
      camera.quaternion.slerp(from.rotation, left);
      fov += (from.fov - fov) * left;
    }
    this.#lastRotation.copy(camera.quaternion);
    if (camera.isOrthographicCamera) {
      const top = fileCamera.top / Math.min(aspect, 1);
      Object.assign(camera, { top, bottom: -top, right: top * aspect, left: -top * aspect, near: fileCamera.near, far: fileCamera.far });
    } else {
      Object.assign(camera, { fov: fittedFov(fov, aspect), aspect }, this.#depthRange(camera.position));
    }
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    return camera;
  }

  /** The near plane is as far away as it can be, for the sake of depth precision. */
  #depthRange(eye) {
    const { center, radius } = this.diorama.bounds.getBoundingSphere(new THREE.Sphere());
    const apart = Math.min(...this.sites.map((site) => site.distanceToPoint(eye)));
    const size = this.sites[0].min.distanceTo(this.sites[0].max);
    const near = Math.max(apart / 4, (this.controller.distance ?? this.controller.height ?? Math.min(size / 8, EYE_HEIGHT)) / (this.controller.distance ? 100 : 20));
    return { near: Math.max(near, 1e-4), far: eye.distanceTo(center) + 4 * Math.max(radius, 1) };
  }
}
