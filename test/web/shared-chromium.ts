import type { TestProject } from 'vitest/node';
import { isCalledInRun } from '../global-setup.js';
import { chromiumPath, lanHost } from './programs.js';

const args = [
  // The browser can reach nothing but loopback.
  `--host-resolver-rules=MAP ${lanHost} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
  '--no-proxy-server',
  '--disable-quic',
  // Pages are drawn in software, and with as few processes between them and the server as Chromium allows.
  '--disable-gpu',
  '--disable-gpu-compositing',
  '--disable-software-rasterizer',
  '--in-process-gpu',
  '--enable-features=NetworkServiceInProcess2',
  // A page lives for seconds, which is too short to repay the optimising compilers.
  '--js-flags=--max-opt=1 --single-threaded',
];

/** Starts the one Chromium in which tests open their pages. */
export default async function setup(project: TestProject) {
  if (chromiumPath === undefined || !isCalledInRun(project, 'inChromium')) return undefined;
  const { chromium } = await import('playwright-core');
  const launch = (...more: string[]) =>
    chromium.launchServer({ executablePath: chromiumPath, args: [...args, ...more], host: '127.0.0.1' });

  // In the full browser every window would start a spare renderer and draw the address bar's two pop-ups, which costs
  // more than most pages. Chromium heeds only the last `--disable-features`, so Playwright's list is read and extended.
  const plain = await launch();
  const disabled = plain.process().spawnargs.find(arg => arg.startsWith('--disable-features='));
  await plain.kill();
  const server = await launch(`${disabled},SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup`);
  project.provide('chromiumEndpoint', server.wsEndpoint());
  return () => server.close();
}
