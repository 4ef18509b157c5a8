// Shows a glTF file from Diorama in three.js as the editor shows it. Diorama's manual describes it, under "The exported page".
import * as THREE from 'three';
import { loadBakedLight } from './baked-light.js';
import { DetailLevels } from './detail-levels.js';
import { applyVisibility, isShown, readNodes, skinFromFirstJoint, worldBox } from './gltf.js';
import { createLamps, readLights } from './lamps.js';
import { materialPatcher } from './materials.js';
import { createEmitters } from './particles.js';
import { PostProcessing } from './post-processing.js';
import { Properties } from './properties.js';
import { qualityFor } from './quality.js';
import { loadSky } from './sky.js';
import { createSun } from './sun.js';

export { isShown, worldBox };

/** For a file that was not made for the web. */
const NEUTRAL_ENVIRONMENT = {
  sky: { zenith: [1, 1, 1], horizon: [0.7, 0.7, 0.7], ground: [0.25, 0.25, 0.25], glow: [0, 0, 0], toGlow: [0, 1, 0], turn: 0, strength: 1 },
  sun: { toSun: [0, 1, 0], lux: [0, 0, 0] },
  fog: { colour: [0, 0, 0], density: 0 },
  ambient: [0, 0, 0],
  exposure: 0,
  toneMapped: true,
  bloom: 0,
};

/** Runs passes of our own, and leaves the renderer's settings as the page had them. */
function withOwnSettings(renderer, passes) {
  const { autoClear } = renderer;
  const { autoReset } = renderer.info;
  const output = renderer.getRenderTarget();
  renderer.autoClear = renderer.info.autoReset = false;
  passes(output);
  renderer.autoClear = autoClear;
  renderer.info.autoReset = autoReset;
  renderer.setRenderTarget(output);
}

/** Adds a loaded file to a scene, with its sky. Draw with the result's `render`, in place of the renderer's. */
export async function useDiorama(gltf, scene, renderer) {
  const { parser } = gltf;
  const environment = { ...NEUTRAL_ENVIRONMENT, ...parser.json.extensions?.DIORAMA_environment };
  const nodes = await readNodes(parser);
  // A file with no scene shows all its nodes, as in the editor.
  const model = gltf.scene ?? new THREE.Group();
  if (!gltf.scene) nodes.filter(({ object }) => !object.parent).forEach(({ object }) => model.add(object));
  await applyVisibility(gltf, nodes);
  const emitters = await createEmitters(parser, nodes);
  scene.add(model).updateMatrixWorld();

  const bounds = new THREE.Box3();
  const lights = readLights(parser, nodes.filter(({ object }) => {
    while (object.parent) object = object.parent;
    return object === scene;
  }));
  const shared = {
    exposure: { value: 2 ** environment.exposure },
    hazeColour: { value: environment.fog.colour },
    hazeDensity: { value: environment.fog.density },
    toSun: { value: new THREE.Vector3(...environment.sun.toSun) },
    sunlight: { value: new THREE.Vector3(...environment.sun.lux) },
  };
  const output = renderer.getRenderTarget();
  const sky = await loadSky(parser, environment, renderer, shared);
  renderer.setRenderTarget(output);
  const patches = [
    sky,
    await loadBakedLight(parser, nodes, model),
    createSun(lights, bounds, renderer, scene, shared),
    createLamps(lights, renderer, scene, shared.exposure.value),
  ].filter(Boolean);
  const { anisotropy, samples } = qualityFor(renderer, model);
  const patchMaterial = materialPatcher(patches, shared, anisotropy);
  const detail = await DetailLevels.load(parser, nodes);
  const properties = await Properties.load(parser, nodes);
  const post = new PostProcessing(renderer, environment, samples);
  let moved = true;

  const diorama = {
    model,
    /** Around all that is shown. */
    bounds,
    /** Whether the picture changes with the time that `render` is given. */
    hasParticles: emitters.length > 0,
    /** The draw calls and triangles of the last picture, without its sky, shadows and post-processing. */
    drawn: { calls: 0, triangles: 0 },
    at: (hit) => properties.at(hit),
    filter: (test) => properties.filter(test),

    /** Gives an object that is in the scene the same light, fog and exposure. */
    light(root) {
      root.updateWorldMatrix(true, true);
      root.traverse((object) => [object.material ?? []].flat().forEach(patchMaterial));
      root.traverseVisible((object) => object.geometry && bounds.union(worldBox(object)));
      moved = true;
    },

    /** Shadows are kept until this says that something which casts them has moved. */
    moved() {
      moved = true;
    },

    render(camera, seconds = 0) {
      withOwnSettings(renderer, (target) => {
        const size = target ? new THREE.Vector2(target.width, target.height) : renderer.getDrawingBufferSize(new THREE.Vector2());
        const { matrixWorldAutoUpdate } = scene;
        scene.updateMatrixWorld();
        scene.matrixWorldAutoUpdate = false;
        camera.updateWorldMatrix(true, false);
        detail.select(camera, size.y);
        emitters.forEach((advance) => advance(seconds, size.y));
        patches.forEach((patch) => patch.update(camera, moved));
        moved = false;
        renderer.setRenderTarget(post.begin(size));
        renderer.clear();
        renderer.info.reset();
        renderer.render(scene, camera);
        const skies = Number(sky.background.visible);
        diorama.drawn = { calls: renderer.info.render.calls - skies, triangles: renderer.info.render.triangles - skies };
        post.finish(camera, target);
        detail.restore();
        scene.matrixWorldAutoUpdate = matrixWorldAutoUpdate;
      });
    },
  };
  diorama.light(model);
  model.traverse((object) => object.isSkinnedMesh && skinFromFirstJoint(object));
  scene.environment = sky.map;
  scene.add(sky.background);
  return diorama;
}
