// What a visitor does in the gallery of HandOffTest, and a developer and a visitor in its yard. Run by scripts/view-pages.js.
const eye = (page) => page.evaluate(() => viewer.rig.camera.position.toArray());
const caption = (page) => page.evaluate(() => {
  const card = document.querySelector('#caption');
  return { shown: !card.hidden, text: card.querySelector('p').textContent, href: card.querySelector('a').getAttribute('href'), elements: card.querySelectorAll('*').length };
});

/** Waits until a tenth of a second has passed with no picture drawn and none asked for. */
const rest = (page) => page.evaluate(async () => {
  for (let drawn; drawn !== viewer.renderer.info.render.frame; ) {
    drawn = viewer.renderer.info.render.frame;
    await new Promise((resolve) => setTimeout(() => requestAnimationFrame(() => requestAnimationFrame(resolve)), 100));
  }
});

async function tapOn(page, point) {
  await rest(page);
  const [x, y] = await page.evaluate((at) => new viewer.THREE.Vector3(...at).project(viewer.rig.camera).toArray(), point);
  const { width, height } = page.viewportSize();
  await page.touchscreen.tap(((x + 1) / 2) * width, ((1 - y) / 2) * height);
}

async function gallery(page) {
  const seen = {};
  await page.setViewportSize({ width: 120, height: 240 });
  await page.goto(`${page.url()}?camera=corner&controls=off`);
  await page.waitForSelector('body[data-state=ready]', { timeout: 0 });
  seen.opensAt = await eye(page);
  seen.hasControls = await page.isVisible('nav');
  seen.uprightFov = await page.evaluate('viewer.rig.camera.fov');
  await page.evaluate('viewer.goTo(1)');
  await rest(page);
  seen.glidesTo = await eye(page);

  await page.keyboard.press('Enter');
  seen.picture = await caption(page);
  await page.keyboard.press('Escape');
  await tapOn(page, [1.5, 1.3, -2]);
  seen.ball = await caption(page);
  seen.leaderMiss = await page.evaluate(() => {
    const { x, y } = new viewer.THREE.Vector3(1.5, 1.3, -2).project(viewer.rig.camera);
    const ring = getComputedStyle(document.querySelector('#caption'), '::after');
    return Math.hypot(parseFloat(ring.left) - (innerWidth * (1 + x)) / 2, parseFloat(ring.top) - (innerHeight * (1 - y)) / 2);
  });
  await page.keyboard.press('Escape');

  await tapOn(page, [-1, 0, -2]);
  await rest(page);
  seen.walksTo = await eye(page);
  await page.keyboard.down('a');
  await page.waitForFunction('viewer.rig.camera.position.x < -3.6', null, { timeout: 60_000 });
  await page.waitForTimeout(500);
  await page.keyboard.up('a');
  await rest(page);
  seen.stopsAt = await eye(page);
  return seen;
}

/** Drags and pinches on a portrait screen, from the viewpoint that looks at the origin from the air. */
async function orbit(page) {
  const devtools = await page.context().newCDPSession(page);
  const fingers = (type, xs) => devtools.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x, id) => ({ id, x, y: 200 })) });
  const swipe = async (from, to) => {
    await fingers('touchStart', from);
    await fingers('touchMove', to);
    await fingers('touchEnd', []);
  };
  const dragUp = async (button) => {
    await page.mouse.move(100, 390);
    await page.mouse.down({ button });
    await page.mouse.move(100, 10);
    await page.mouse.up({ button });
  };
  const after = async (gesture) => {
    await page.evaluate('viewer.goTo(1, false)');
    await gesture();
    return page.evaluate(() => {
      const camera = viewer.rig.frame(innerWidth / innerHeight);
      return { eye: camera.position.toArray(), originX: ((new viewer.THREE.Vector3().project(camera).x + 1) / 2) * innerWidth };
    });
  };
  // The browser holds each event back until the last frame is drawn, and only the camera matters here.
  await page.evaluate(() => {
    viewer.diorama.render = () => {};
    document.body.dataset.controls = 'off';
  });
  await page.setViewportSize({ width: 200, height: 400 });
  return {
    turned: await after(() => swipe([50], [150])),
    pinched: await after(() => swipe([80, 120], [60, 140])),
    pinchedOnTrackpad: await after(() => devtools.send('Input.synthesizePinchGesture', { x: 100, y: 200, scaleFactor: 1.25, relativeSpeed: 8000, gestureSourceType: 'mouse' })),
    panned: await after(() => swipe([60, 140], [70, 150])),
    nearest: await after(() => swipe([100, 101], [0, 199])),
    farthest: await after(() => swipe([0, 199], [100, 101])),
    lowest: await after(() => dragUp('right').then(() => dragUp('left'))),
  };
}

function findPlot(page) {
  return page.evaluate(() => {
    const { diorama, THREE } = viewer;
    const [plot] = diorama.filter(({ properties }) => properties.owner === 'Zoë');
    const [hit] = new THREE.Raycaster(plot.position.clone().setY(50), new THREE.Vector3(0, -1, 0)).intersectObject(diorama.model);
    const [{ name, properties, instanceId }] = diorama.at(hit);
    return { name, properties, isInstance: instanceId !== undefined, plots: diorama.filter((each) => 'price' in each.properties).length };
  });
}

async function yard(page) {
  return { plot: await findPlot(page), orbit: await orbit(page) };
}

module.exports = (page, name) => ({ gallery, yard })[name]?.(page);
