// For view-pages.js --script: the median time of a frame from each camera, in ms, while the camera turns. The same for
// the peer.glb in the page's folder, in plain three.js, with one light, no shadows and no post-processing.
module.exports = (page) => page.evaluate(async () => {
  const { THREE, renderer, diorama, rig } = viewer;
  const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
  const { MeshoptDecoder } = await import('three/addons/libs/meshopt_decoder.module.js');
  const peer = new THREE.Scene().add(new THREE.DirectionalLight(), (await new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).loadAsync('peer.glb')).scene);
  const plain = new THREE.WebGLRenderer({ antialias: true });
  plain.setSize(innerWidth, innerHeight);

  function median(frames, by, draw) {
    const camera = rig.frame(innerWidth / innerHeight).clone();
    const gl = by.getContext();
    const times = Array.from({ length: frames }, () => {
      const began = performance.now();
      draw(camera.rotateY(0.02));
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      return performance.now() - began;
    });
    // The first also compiles and uploads.
    return Math.round(times.slice(1).sort((a, b) => a - b)[(frames - 1) >> 1]);
  }

  return Object.fromEntries(rig.viewpoints.flatMap(({ name, camera }, index) => {
    viewer.goTo(index, false);
    return camera ? [[name, { page: median(4, renderer, diorama.render), peer: median(2, plain, (view) => plain.render(peer, view)) }]] : [];
  }));
});
