#!/usr/bin/env node
// match-three.js FOLDER [SCENE.glb CAMERA]...: how far Diorama's picture is from three.js's.
// Draws a sheet of material spheres, and the given scenes, in both, and leaves the pictures in FOLDER.
// Needs chromium on PATH, and NODE_PATH at a node_modules that holds three and playwright-core.
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { launchChromium } = require('./chromium.js');

const [folder, ...scenes] = process.argv.slice(2);
const [WIDTH, HEIGHT] = [1280, 720];
const diorama = process.env.DIORAMA ?? path.join(__dirname, '..', 'diorama');
const three = path.resolve(path.dirname(require.resolve('three')), '..');

/** A Radiance file of a room: a bright ceiling, a dim floor, and a warm and a cool lamp. */
function room() {
  const [width, height] = [1024, 512];
  const lamps = [[[0.5, 0.6, 0.62], 0.97, [14, 12, 9]], [[-0.9, 0.3, 0.32], 0.98, [3, 5, 9]]];
  const pixels = Buffer.alloc(4 * width * height);
  for (let i = 0; i < width * height; i++) {
    const polar = (Math.PI * (Math.floor(i / width) + 0.5)) / height;
    const around = Math.PI * (((i % width) + 0.5) / height - 1);
    const d = [Math.sin(polar) * Math.cos(around), Math.cos(polar), Math.sin(polar) * Math.sin(around)];
    const lamp = lamps.find(([to, cosine]) => to[0] * d[0] + to[1] * d[1] + to[2] * d[2] > cosine);
    const rgb = lamp?.[2] ?? (d[1] > 0 ? [0.4, 0.45, 0.5].map((c) => c + 0.3 * d[1]) : [0.22, 0.19, 0.16]);
    const exponent = Math.floor(Math.log2(Math.max(...rgb))) + 1;
    pixels.set([...rgb.map((c) => (256 * c) / 2 ** exponent), exponent + 128], 4 * i);
  }
  return Buffer.concat([Buffer.from(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`), pixels]);
}

/** A row for each kind of material. Roughness grows to the right. */
async function spheres() {
  const rows = [
    (r) => [[0.7, 0.08, 0.06], 0, r, {}],
    (r) => [[1, 0.77, 0.34], 1, r, {}],
    (r) => [[0.05, 0.15, 0.6], 0, 0.8, { clearcoat: { clearcoatFactor: 1, clearcoatRoughnessFactor: r } }],
    (r) => [[0.2, 0.02, 0.15], 0, 1, { sheen: { sheenColorFactor: [1, 0.6, 0.8], sheenRoughnessFactor: r } }],
    (r) => [[0.03, 0.25, 0.1], 0, r, { ior: { ior: 2 }, specular: { specularColorFactor: [1, 0.8, 0.4] } }],
  ];
  const materials = rows.flatMap((row) => Array.from({ length: 9 }, (_, i) => row(i / 8))).map(
    ([colour, metallicFactor, roughnessFactor, extensions]) => ({
      pbrMetallicRoughness: { baseColorFactor: [...colour, 1], metallicFactor, roughnessFactor },
      extensions: Object.fromEntries(Object.entries(extensions).map(([name, it]) => [`KHR_materials_${name}`, it])),
    }));
  const { attributes, index } = new (await import(path.join(three, 'build/three.module.js'))).SphereGeometry(1, 64, 48);
  const arrays = [attributes.position.array, index.array].map((array) => Buffer.from(array.buffer));
  const nodes = materials.map((_, i) => ({ mesh: i, translation: [2.2 * ((i % 9) - 4), 2.2 * (2 - Math.floor(i / 9)), 0] }));
  nodes.push({ name: 'front', camera: 0, translation: [0, 0, 30] });
  return JSON.stringify({
    asset: { version: '2.0' },
    extensionsUsed: [...new Set(materials.flatMap((material) => Object.keys(material.extensions)))],
    scenes: [{ nodes: [...nodes.keys()] }],
    nodes,
    cameras: [{ type: 'perspective', perspective: { yfov: 0.38, znear: 1, zfar: 100 } }],
    materials,
    meshes: materials.map((_, material) => ({ primitives: [{ attributes: { POSITION: 0, NORMAL: 0 }, indices: 1, material }] })),
    accessors: [
      { bufferView: 0, componentType: 5126, count: attributes.position.count, type: 'VEC3', min: [-1, -1, -1], max: [1, 1, 1] },
      { bufferView: 1, componentType: 5123, count: index.count, type: 'SCALAR' },
    ],
    bufferViews: arrays.map((bytes, buffer) => ({ buffer, byteLength: bytes.length })),
    buffers: arrays.map((bytes) => ({ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString('base64')}` })),
  });
}

/** Runs in the browser. Compares the pixels that both have drawn. */
async function compare({ cameraName, width, height }) {
  const THREE = await import('three');
  const { GLTFLoader } = await import('/examples/jsm/loaders/GLTFLoader.js');
  const { HDRLoader } = await import('/examples/jsm/loaders/HDRLoader.js');
  const scene = new THREE.Scene().add((await new GLTFLoader().loadAsync('/scene')).scene);
  scene.environment = await new HDRLoader().loadAsync('/room');
  scene.environment.mapping = THREE.EquirectangularReflectionMapping;
  const camera = scene.getObjectByName(cameraName);
  camera.aspect = width / height;
  camera.updateProjectionMatrix();
  const renderer = new THREE.WebGLRenderer({ alpha: true, preserveDrawingBuffer: true });
  renderer.toneMapping = THREE.NeutralToneMapping;
  renderer.setSize(width, height);
  renderer.render(scene, camera);

  const [theirs, ours] = [renderer.domElement, await createImageBitmap(await (await fetch('/ours')).blob())].map((image) => {
    const canvas = new OffscreenCanvas(width, height).getContext('2d');
    canvas.drawImage(image, 0, 0);
    return canvas.getImageData(0, 0, width, height).data;
  });
  const errors = [...ours.keys()].filter((i) => i % 4 < 3 && ours[i | 3] && theirs[i | 3]).map((i) => Math.abs(ours[i] - theirs[i]));
  const mean = (values) => values.reduce((a, b) => a + b) / values.length;
  return {
    three: THREE.REVISION,
    meanOf255: +mean(errors).toFixed(2),
    p99Of255: Uint8Array.from(errors).sort()[Math.floor(0.99 * errors.length)],
    psnr: +(10 * Math.log10(255 ** 2 / mean(errors.map((e) => e * e)))).toFixed(1),
    png: renderer.domElement.toDataURL().split(',')[1],
  };
}

(async () => {
  const inFolder = (name) => path.join(folder, name);
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(inFolder('room.hdr'), room());
  fs.writeFileSync(inFolder('spheres.gltf'), await spheres());
  scenes.unshift(inFolder('spheres.gltf'), 'front');
  const browser = await launchChromium();
  for (let i = 0; i < scenes.length; i += 2) {
    const [scene, cameraName] = scenes.slice(i);
    const name = `${path.parse(scene).name}-${cameraName}`;
    const files = { '/scene': scene, '/room': inFolder('room.hdr'), '/ours': inFolder(`${name}-diorama.png`) };
    execFileSync(diorama, ['render', scene, '-o', files['/ours'], '--camera', cameraName, '--size', `${WIDTH}x${HEIGHT}`,
      '--environment', files['/room'], '--shadows', 'off', '--samples', '1', '--background', 'transparent']);
    const page = await browser.newPage();
    await page.route('**/*', (route) => {
      const { pathname } = new URL(route.request().url());
      return route.fulfill(pathname === '/'
        ? { contentType: 'text/html', body: '<script type="importmap">{"imports":{"three":"/build/three.module.js"}}</script>' }
        : { path: files[pathname] ?? path.join(three, pathname) });
    });
    await page.goto('http://localhost/');
    const { png, ...figures } = await page.evaluate(compare, { cameraName, width: WIDTH, height: HEIGHT });
    fs.writeFileSync(inFolder(`${name}-three.png`), png, 'base64');
    console.log(name, JSON.stringify(figures));
  }
  await browser.close();
})();
