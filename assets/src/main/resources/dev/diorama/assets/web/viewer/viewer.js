// The exported page: loads the model, and gives a visitor the means to see it. It draws only when something has changed.
import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { useDiorama } from 'diorama';
import { CameraRig } from './camera-rig.js';
import { captionLine, hasCaption, placeCaption, showCaption } from './captions.js';
import { listenToKeys, listenToPointers } from './input.js';

const MAX_PIXEL_RATIO = 2;
const MAX_LISTED_CAPTIONS = 500;
/** In seconds: after a slow frame, a walker does not leap. */
const LONGEST_STEP = 0.25;

async function load({ url, bytes, ktx2 }, renderer) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  if (ktx2) {
    const { KTX2Loader } = await import('three/addons/loaders/KTX2Loader.js');
    // The import map knows the transcoder's files too.
    const files = new THREE.LoadingManager().setURLModifier((name) => import.meta.resolve(name));
    loader.setKTX2Loader(new KTX2Loader(files).setTranscoderPath('three/addons/libs/basis/').detectSupport(renderer));
  }
  const bar = document.querySelector('progress');
  return loader.loadAsync(url, ({ loaded }) => bar && (bar.value = loaded / bytes));
}

function addMenu(label, names, choose) {
  const select = Object.assign(document.createElement('select'), { ariaLabel: label, title: label });
  select.append(...names.map((name) => new Option(name)));
  select.onchange = () => choose(select.selectedIndex);
  // After a choice by pointer, the arrow keys should move the visitor and not the menu.
  select.onpointerdown = () => select.addEventListener('change', () => select.blur(), { once: true });
  document.querySelector('nav').append(select);
  return select;
}

function addButton(label, text, act) {
  document.querySelector('nav').append(Object.assign(document.createElement('button'), { ariaLabel: label, title: label, textContent: text, onclick: act }));
}

/** Clips that move different things play together. Of those that move the same, the first does. */
function compatibleClips(clips) {
  const taken = new Set();
  return clips.filter(({ tracks }) => {
    const isFree = !tracks.some(({ name }) => taken.has(name));
    if (isFree) tracks.forEach(({ name }) => taken.add(name));
    return isFree;
  });
}

class Viewer {
  THREE = THREE;
  #hasAskedForFrame = false;
  #lastFrame = null;
  #playing = [];
  #still = false;

  constructor(gltf, scene, renderer, diorama) {
    Object.assign(this, { gltf, scene, renderer, diorama, canvas: renderer.domElement, mixer: new THREE.AnimationMixer(diorama.model) });
    const visit = gltf.parser.json.extensions?.DIORAMA_environment?.visit ?? {};
    const query = new URLSearchParams(location.search);
    document.body.dataset.controls = query.get('controls') ?? 'on';
    this.rig = new CameraRig(diorama, visit.navigation ?? 'auto');
    this.#addCameraMenu();
    this.#addAnimationMenu();
    this.#addCaptionMenu();
    this.#listen();
    const names = this.rig.viewpoints.map(({ name }) => name);
    this.goTo([query.get('camera'), visit.camera].map((name) => names.indexOf(name)).find((index) => index >= 0) ?? 0, false);
  }

  get #aspect() {
    return Math.max(this.canvas.clientWidth, 1) / Math.max(this.canvas.clientHeight, 1);
  }

  /** To the viewpoint with this number in the menu. */
  goTo(index, glides = !matchMedia('(prefers-reduced-motion)').matches) {
    this.viewpoint = index;
    if (this.cameraMenu) this.cameraMenu.selectedIndex = index;
    this.rig.goTo(this.rig.viewpoints[index], this.#aspect, glides);
    const hint = document.querySelector('#hint');
    hint.textContent = this.rig.controller.hint[matchMedia('(pointer: coarse)').matches ? 'touch' : 'mouse'];
    hint.hidden = false;
    showCaption(null);
    this.invalidate();
  }

  /** Asks for a new picture. */
  invalidate() {
    if (!this.#hasAskedForFrame) requestAnimationFrame((now) => this.#advance(now));
    this.#hasAskedForFrame = true;
  }

  /** Draws at once. */
  draw = () => {
    const { renderer, canvas } = this;
    const size = new THREE.Vector2(canvas.clientWidth, canvas.clientHeight).max(new THREE.Vector2(1, 1));
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    if (!size.equals(renderer.getSize(new THREE.Vector2())) || ratio !== renderer.getPixelRatio()) renderer.setDrawingBufferSize(size.x, size.y, ratio);
    if (this.#playing.length) this.diorama.moved();
    this.diorama.render(this.rig.frame(this.#aspect), this.mixer.time);
    placeCaption(this.rig.camera);
  };

  #advance(now) {
    this.#hasAskedForFrame = false;
    const seconds = this.#lastFrame === null ? 1 / 60 : (now - this.#lastFrame) / 1000;
    const keys = this.heldKeys();
    const isMoving = this.rig.advance(keys, Math.min(seconds, LONGEST_STEP));
    const isPlaying = !this.#still && this.mixer.timeScale > 0 && (this.#playing.length > 0 || this.diorama.hasParticles);
    if (isPlaying) this.mixer.update(seconds);
    this.draw();
    this.#lastFrame = keys || isMoving || isPlaying ? now : null;
    if (this.#lastFrame !== null) this.invalidate();
  }

  #addCameraMenu() {
    const { viewpoints } = this.rig;
    // Every scene has an orbit, which is not worth a menu beside a single camera.
    if (viewpoints.length < (viewpoints[0].camera ? 3 : 2)) return;
    const step = (by) => this.goTo((this.viewpoint + by + viewpoints.length) % viewpoints.length);
    addButton('Previous viewpoint', '‹', () => step(-1));
    this.cameraMenu = addMenu('Camera', viewpoints.map(({ label, name }) => label || name), (index) => this.goTo(index));
    addButton('Next viewpoint', '›', () => step(1));
  }

  #addAnimationMenu() {
    const { animations } = this.gltf;
    if (!animations.length && !this.diorama.hasParticles) return;
    const choices = [compatibleClips(animations), [], ...animations.map((clip) => [clip])];
    const play = (index) => {
      this.mixer.stopAllAction();
      this.#playing = choices[index].map((clip) => this.mixer.clipAction(clip).play());
      this.#still = index === 1;
      this.mixer.update(0);
      this.diorama.moved();
      this.invalidate();
    };
    addMenu('Animation', ['Playing', 'Still', ...animations.map((clip) => clip.name)], play);
    play(0);
  }

  /** Makes the captions reachable by keyboard and by screen reader. */
  #addCaptionMenu() {
    const captions = this.diorama.filter(hasCaption);
    if (captions.length && captions.length <= MAX_LISTED_CAPTIONS) addMenu('Captions', ['Captions', ...captions.map(captionLine)], (index) => showCaption(captions[index - 1], this.rig.camera));
  }

  /** At a place in the picture, from 0 to 1. */
  #tap(x, y) {
    const caster = new THREE.Raycaster();
    caster.setFromCamera(new THREE.Vector2(2 * x - 1, 1 - 2 * y), this.rig.camera);
    const hit = this.rig.hit(caster.ray);
    const found = hit && this.diorama.at(hit).find(hasCaption);
    showCaption(found && { ...found, position: hit.point }, this.rig.camera);
    if (hit && !found && this.rig.controller.collider) this.#beginGesture().goTo(hit.point);
  }

  #beginGesture() {
    document.querySelector('#hint').hidden = true;
    this.invalidate();
    return this.rig.takeControl();
  }

  #listen() {
    const { canvas, rig } = this;
    listenToPointers(canvas, {
      turn: (right, down) => this.#beginGesture().turn(right, down),
      pan: (right, down) => this.#beginGesture().pan(right, down),
      zoom: (factor) => this.#beginGesture().zoom(factor),
      tap: (x, y) => this.#tap(x, y),
    });
    this.heldKeys = listenToKeys(() => this.#beginGesture());
    addEventListener('keydown', ({ key, target }) => {
      if (key === 'Escape') showCaption(null);
      if (key === 'Enter' && [canvas, document.body].includes(target)) this.#tap(0.5, 0.5);
    });
    canvas.addEventListener('dblclick', () => {
      const { site } = rig.viewpoints[this.viewpoint];
      if (rig.controller.pivot) this.goTo(site ? this.viewpoint : rig.viewpoints.findIndex((viewpoint) => viewpoint.site));
    });
    document.querySelector('#caption button').onclick = () => showCaption(null);
    new ResizeObserver(() => this.invalidate()).observe(canvas);
  }
}

/** Shows the model in the page's canvas, and returns once the first picture is drawn. */
export async function startViewer(model) {
  const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector('canvas'), depth: false, powerPreference: 'high-performance' });
  const gltf = await load(model, renderer);
  const scene = new THREE.Scene();
  const viewer = new Viewer(gltf, scene, renderer, await useDiorama(gltf, scene, renderer));
  gltf.parser.options.ktx2Loader?.dispose();
  await new Promise(requestAnimationFrame);
  return viewer;
}
