// What a visitor does in the gallery of HandOffTest, and a developer with the plots. Run by scripts/view-pages.js.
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

function yard(page) {
  return page.evaluate(() => {
    const { diorama, THREE } = viewer;
    const [plot] = diorama.filter(({ properties }) => properties.owner === 'Zoë');
    const [hit] = new THREE.Raycaster(plot.position.clone().setY(50), new THREE.Vector3(0, -1, 0)).intersectObject(diorama.model);
    const [{ name, properties, instanceId }] = diorama.at(hit);
    return { name, properties, isInstance: instanceId !== undefined, plots: diorama.filter((each) => 'price' in each.properties).length };
  });
}

module.exports = (page, name) => ({ gallery, yard })[name]?.(page);
