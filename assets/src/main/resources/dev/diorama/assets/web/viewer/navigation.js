// Camera controllers. Each changes a pose, `{ eye, yaw, pitch, fov }`, by the same gestures: `turn` and `pan` by shares of
// the picture's shorter side, `zoom` by a factor, `goTo` a point that was tapped, and `advance` by the keys that are held.
import * as THREE from 'three';

const { clamp } = THREE.MathUtils;
const STEEPEST = Math.PI / 2 - 0.01;
/** In shares of the picture's shorter side a second. */
const KEY_TURN = 0.6;

export const EYE_HEIGHT = 1.6;
/** A viewpoint up to this high above a floor is that of someone who stands there. */
const TALLEST = 2.6;
/** These are in eye heights. */
const BODY_RADIUS = 0.18;
const STEP_HEIGHT = 0.28;
const WALKING_SPEED = 1.6;
const FALLING_SPEED = 4;

export function rotationOf({ yaw, pitch }) {
  return new THREE.Quaternion().setFromEuler(new THREE.Euler(pitch, yaw, 0, 'YXZ'));
}

export function forwardOf(pose) {
  return new THREE.Vector3(0, 0, -1).applyQuaternion(rotationOf(pose));
}

/** Whether an eye is where a standing person's could be. */
export function isStanding(eye, collider) {
  return eye.y - collider.groundUnder(eye) <= TALLEST;
}

/** Turns on the spot, and zooms the lens. */
export class LookAround {
  hint = { mouse: 'Drag to look around, and scroll to zoom.', touch: 'Drag to look around, and pinch to zoom.' };

  constructor(pose) {
    this.pose = pose;
    this.widest = pose.fov;
  }

  /** The scene follows the pointer. */
  turn(right, down) {
    const { pose } = this;
    const radiansPerShare = 1.3 * THREE.MathUtils.degToRad(pose.fov);
    pose.yaw += right * radiansPerShare;
    pose.pitch = clamp(pose.pitch + down * radiansPerShare, -STEEPEST, STEEPEST);
  }

  zoom(factor) {
    this.pose.fov = clamp(this.pose.fov * factor, this.widest / 4, this.widest);
  }

  pan() {}

  goTo() {}

  /** Returns whether it still moves with no key held. */
  advance({ ahead, turn, side, tilt, zoom }, seconds) {
    this.turn(-(turn + side) * KEY_TURN * seconds, (ahead + tilt) * KEY_TURN * seconds);
    this.zoom(Math.exp(-zoom * seconds));
    return false;
  }
}

/** Circles a pivot that stays inside the site, without going under it or losing sight of it. */
export class Orbit {
  hint = { mouse: 'Drag to turn, scroll to zoom, and double-click to see it all.', touch: 'Drag to turn, and pinch to zoom.' };

  constructor(pose, distance, site) {
    const size = site.min.distanceTo(site.max);
    this.pivot = forwardOf(pose).multiplyScalar(distance).add(pose.eye);
    Object.assign(this, { pose, distance });
    this.limits = {
      pivots: site.clone().expandByPoint(this.pivot),
      nearest: Math.min(size / 50, 1, distance),
      farthest: Math.max(3 * size, distance),
      lowest: Math.max(pose.pitch, 0),
    };
  }

  #placeEye() {
    this.pose.eye.copy(this.pivot).addScaledVector(forwardOf(this.pose), -this.distance);
  }

  turn(right, down) {
    this.pose.yaw -= right * Math.PI;
    this.pose.pitch = clamp(this.pose.pitch - down * Math.PI, -STEEPEST, this.limits.lowest);
    this.#placeEye();
  }

  zoom(factor) {
    this.distance = clamp(this.distance * factor, this.limits.nearest, this.limits.farthest);
    this.#placeEye();
  }

  pan(right, down) {
    const side = 2 * this.distance * Math.tan(THREE.MathUtils.degToRad(this.pose.fov / 2));
    this.pivot.add(new THREE.Vector3(-right, down, 0).multiplyScalar(side).applyQuaternion(rotationOf(this.pose)));
    this.pivot.clamp(this.limits.pivots.min, this.limits.pivots.max);
    this.#placeEye();
  }

  goTo() {}

  advance({ ahead, turn, side, tilt, zoom }, seconds) {
    this.turn(-turn * KEY_TURN * seconds / 2, (ahead + tilt) * KEY_TURN * seconds / 2);
    this.pan(-side * KEY_TURN * seconds, 0);
    this.zoom(Math.exp(-zoom * seconds));
    return false;
  }
}

/** Walks on the ground, up steps and along walls, and never off the edge of the world. */
export class Walk extends LookAround {
  hint = { mouse: 'Drag to look around. Walk with the arrow keys or W, A, S and D, or click where to go.', touch: 'Drag to look around, and tap where to go.' };
  #goal = null;

  constructor(pose, collider) {
    super(pose);
    this.collider = collider;
    this.height = isStanding(pose.eye, collider) ? Math.max(pose.eye.y - collider.groundUnder(pose.eye), 0.05) : EYE_HEIGHT;
  }

  zoom(factor) {
    this.#goal = null;
    this.#walk(forwardOf({ yaw: this.pose.yaw, pitch: 0 }).multiplyScalar(-2 * this.height * Math.log(factor)));
  }

  goTo(point) {
    this.#goal = point.clone();
  }

  advance({ ahead, turn, side, tilt, zoom, hurry }, seconds) {
    const { pose, height } = this;
    this.turn(-turn * 2 * KEY_TURN * seconds, tilt * KEY_TURN * seconds);
    const stride = WALKING_SPEED * height * seconds * (hurry ? 2.5 : 1);
    const way = new THREE.Vector3(side, 0, -(ahead + zoom)).applyQuaternion(rotationOf({ yaw: pose.yaw, pitch: 0 })).setLength(stride);
    if (ahead || side || zoom) this.#goal = null;
    if (this.#goal) way.subVectors(this.#goal, pose.eye).setY(0).clampLength(0, 1.5 * stride);
    const before = pose.eye.clone();
    this.#walk(way);
    // It has arrived, or something is in its way.
    if (seconds > 0 && before.setY(pose.eye.y).distanceTo(pose.eye) < stride / 2) this.#goal = null;

    const drop = pose.eye.y - height - (this.#groundAt(pose.eye) ?? pose.eye.y - height);
    pose.eye.y -= Math.min(drop, Math.max(FALLING_SPEED * height, 3 * drop) * seconds);
    return this.#goal !== null || drop > 1e-3;
  }

  #groundAt(eye) {
    return this.collider.groundUnder(eye.clone().setY(eye.y - this.height * (1 - STEP_HEIGHT)));
  }

  /** In steps that are too short to pass through a wall. */
  #walk(way) {
    const { pose: { eye }, height, collider } = this;
    const radius = BODY_RADIUS * height;
    const steps = Math.ceil(way.length() / (radius / 2));
    for (let step = 0; step < steps; step++) {
      const next = eye.clone().addScaledVector(way, 1 / steps);
      for (const share of [STEP_HEIGHT + BODY_RADIUS, 0.72, 1]) collider.pushOut(next.setY(eye.y - height * (1 - share)), radius);
      const ground = this.#groundAt(next);
      if (ground === undefined && this.#groundAt(eye) !== undefined) return;
      eye.copy(next).setY(Math.max(next.y, (ground ?? -Infinity) + height));
    }
  }
}
