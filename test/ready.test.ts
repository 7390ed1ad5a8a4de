import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { subset } from 'semver';
import { expect, test } from 'vitest';
import { scratchFolder } from './scratch.js';

const { engines } = JSON.parse(readFileSync('package.json', 'utf8'));
const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));

test('every Node that the package accepts suits all that it is built and run with', () => {
  const unsuited = Object.keys(packages).filter(path => {
    const { engines: needs, cpu } = packages[path];
    // WebAssembly stands in only on platforms that have no native part.
    return needs?.node && !cpu?.includes('wasm32') && !subset(engines.node, needs.node);
  });
  // The tests' runner does not name Node 23, and is not needed to build or to run.
  expect(unsuited.filter(path => path !== 'node_modules/vitest')).toEqual([]);
});

/** Runs the script in a clone that is built, with the packages that are installed here, and an npm that does nothing. */
function ready(node: string, without?: RegExp) {
  const clone = scratchFolder();
  function write(path: string, text = '') {
    mkdirSync(dirname(join(clone, path)), { recursive: true });
    writeFileSync(join(clone, path), text, { mode: 0o755 });
  }
  for (const name of ['package.json', 'package-lock.json']) copyFileSync(name, join(clone, name));
  for (const path of Object.keys(packages)) {
    if (existsSync(path) && !without?.test(path)) mkdirSync(join(clone, path), { recursive: true });
  }
  write('node_modules/.package-lock.json');
  write('node_modules/.bin/npm', '#!/bin/sh\necho "npm $1"');
  write('version.cjs', `Object.defineProperty(process.versions, 'node', { value: '${node}' });`);
  write('src/index.ts');
  write('examples/practice.txt');
  write('dist/.built');
  const words = ['--require', './version.cjs', resolve('scripts/ready.js')];
  const { status, stderr } = spawnSync(process.execPath, words, { cwd: clone, encoding: 'utf8' });
  return { status, stderr };
}

test.each(['18.20.8', '20.18.3', '21.7.3', '22.0.0', '22.11.0'])('Node %s is refused before any install', node => {
  expect(ready(node, /vite/)).toEqual({
    status: 1,
    stderr:
      `Scorebook needs Node 20.19 or a later 20, or Node 22.12 or later. This is Node ${node}.\n` +
      'Install a newer one from https://nodejs.org, and run the same command again.\n',
  });
});

test.each(['20.19.0', '22.12.0', '23.0.0', '24.1.0'])('Node %s is taken, and a whole install is kept', node => {
  expect(ready(node)).toEqual({ status: 0, stderr: '' });
});

test('an install from which an older Node left a native part out is made again', () => {
  expect(ready('22.12.0', /@rolldown\/binding/)).toEqual({ status: 0, stderr: 'npm ci\n' });
});
