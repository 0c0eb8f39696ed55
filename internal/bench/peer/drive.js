// Reads a job from standard input, draws it in Chromium, and prints the report.
import { text } from 'node:stream/consumers';
import { chromium } from 'playwright-core';

const job = await text(process.stdin);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  // These choose the system's OpenGL over SwiftShader, which is several times slower.
  args: ['--use-gl=angle', '--use-angle=gl', '--ignore-gpu-blocklist', '--enable-gpu', '--allow-file-access-from-files'],
});
try {
  const page = await browser.newPage();
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(new URL('index.html', import.meta.url).href);
  const report = await page.evaluate((json) => window.run(JSON.parse(json)), job);
  // A shader that fails draws nothing, and quickly.
  if (errors.length > 0) throw new Error(errors.join('\n'));
  console.log(JSON.stringify(report));
} finally {
  await browser.close();
}
