#!/usr/bin/env node
// view-pages.js [--time SECONDS] [--size WxH] [--script FILE.js] PAGE.html...: opens exported pages in Chromium, each from a static server of its own.
// Prints a line of JSON for each, and leaves a picture of each camera beside the page's folder, as FOLDER-CAMERA.png.
// A script exports a function of Playwright's page and the folder's name, whose result joins that line.
// Needs chromium on PATH, and NODE_PATH at a node_modules that holds playwright-core.
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const { parseArgs } = require('node:util');
const { launchChromium } = require('./chromium.js');

const { values, positionals: pages } = parseArgs({
  options: { time: { type: 'string', default: '0' }, size: { type: 'string', default: '640x400' }, script: { type: 'string' } },
  allowPositionals: true,
});
const [width, height] = values.size.split('x').map(Number);
const TYPES = { '.html': 'text/html', '.js': 'text/javascript' };

/** Serves the folder's own files under /site/, as the plainest of hosts would. */
function serve(folder) {
  const server = http.createServer((request, response) => {
    const name = fs.readdirSync(folder).find((file) => request.url.split('?')[0] === `/site/${encodeURIComponent(file)}`);
    if (!name) return response.writeHead(404).end();
    response.setHeader('Content-Type', TYPES[path.extname(name)] ?? 'application/octet-stream');
    fs.createReadStream(path.join(folder, name)).pipe(response);
  });
  return new Promise((resolve) => server.listen(0, '127.0.0.1', () => resolve(server)));
}

/** Runs in the browser. Adds up the textures that WebGL is asked to hold, other than those that are drawn into. */
function meterTextures() {
  const gl = WebGL2RenderingContext.prototype;
  const { texStorage2D } = gl;
  // Bytes a texel, where that is not 4: ETC2 and BC1 without alpha; ETC2, BC3, BC7 and ASTC.
  const sizes = [[0.5, [0x9274, 0x9275, 0x83f1, 0x8c4d]], [1, [0x9278, 0x9279, 0x83f3, 0x8c4f, 0x8e8c, 0x8e8d, 0x93b0, 0x93d0]]];
  // Depth, and half floats.
  const drawnInto = [0x81a6, 0x881a];
  window.textureBytes = 0;
  gl.texStorage2D = function (target, levels, format, width, height) {
    const size = drawnInto.includes(format) ? 0 : sizes.find(([, formats]) => formats.includes(format))?.[0] ?? 4;
    for (let level = 0; level < levels; level++) window.textureBytes += size * Math.max(width >> level, 1) * Math.max(height >> level, 1);
    return texStorage2D.call(this, target, levels, format, width, height);
  };
}

/** Runs in the browser. */
function look([index, time]) {
  const { viewer } = window;
  viewer.goTo(index, false);
  viewer.mixer.timeScale = 1;
  viewer.mixer.setTime(time);
  viewer.mixer.timeScale = 0;
  viewer.draw();
  return { ...viewer.diorama.drawn, png: viewer.canvas.toDataURL().split(',')[1] };
}

async function view(browser, file) {
  const folder = path.dirname(path.resolve(file));
  const server = await serve(folder);
  const site = `http://127.0.0.1:${server.address().port}/site/`;
  const page = await browser.newPage({ viewport: { width, height }, hasTouch: true });
  const report = { page: file, problems: [], views: {} };
  page.on('pageerror', (error) => report.problems.push(error.message));
  page.on('console', (message) => (message.type() === 'error' || /GL_INVALID|THREE\./.test(message.text())) && report.problems.push(message.text()));
  await page.route((url) => !url.href.startsWith(site), (route) => {
    report.problems.push(`it asks for ${route.request().url()}`);
    return route.abort();
  });
  await page.addInitScript(meterTextures);
  const began = Date.now();
  await page.goto(site + encodeURIComponent(path.basename(file)), { waitUntil: 'commit' });
  await page.waitForSelector('body[data-state]', { state: 'attached', timeout: 0 });
  report.seconds = (Date.now() - began) / 1000;
  report.title = await page.title();
  if (await page.evaluate('document.body.dataset.state') === 'ready') {
    const cameras = await page.evaluate('viewer.rig.viewpoints.map(({ name }) => name)');
    report.opensAt = cameras[await page.evaluate('viewer.viewpoint')];
    for (const [index, name] of cameras.entries()) {
      const { png, ...counts } = await page.evaluate(look, [index, Number(values.time)]);
      fs.writeFileSync(`${folder}-${encodeURIComponent(name)}.png`, png, 'base64');
      report.views[name] = counts;
    }
    if (values.script) report.result = await require(path.resolve(values.script))(page, path.basename(folder));
    report.textureBytes = Math.round(await page.evaluate('textureBytes'));
  } else {
    report.problems.push(await page.textContent('#status'));
  }
  await page.close();
  server.close();
  return report;
}

(async () => {
  const browser = await launchChromium();
  for (const page of pages) console.log(JSON.stringify(await view(browser, page)));
  await browser.close();
})();
