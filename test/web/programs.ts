import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const onPath = (...names: string[]) =>
  names
    .flatMap(name => (process.env.PATH ?? '').split(delimiter).map(folder => join(folder, name)))
    .find(path => existsSync(path));

/** The headless shell is the same engine without the browser's windows, and opens a page for less. */
export const chromiumPath = onPath('chromium-headless-shell', 'chromium', 'chromium-browser');
export const firefoxPath = onPath('firefox-esr', 'firefox');
export const hasWebKit = onPath('WebKitWebDriver') !== undefined && onPath('Xvfb') !== undefined;

/** Chromium maps this name to loopback, and treats it as it would an address on a LAN. */
export const lanHost = 'lanes.scorebook.test';
