// Starts the Chromium that is on PATH, with WebGL on the Vulkan driver that the environment names.
const { execSync } = require('node:child_process');
const { chromium } = require('playwright-core');

exports.launchChromium = () => chromium.launch({
  executablePath: execSync('command -v chromium').toString().trim(),
  args: ['--use-angle=vulkan', '--ignore-gpu-blocklist', '--disable-gpu-watchdog', '--disable-vulkan-surface', '--disable-background-networking'],
});
