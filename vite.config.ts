import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { addLicences, notePackages } from './scripts/worker-licences.js';

const licences = 'assets/licenses.txt';

// Brotli's dictionary is large, and only what unpacks a file is to carry it.
const rolldownOptions = {
  treeshake: { moduleSideEffects: [{ test: /node_modules[\\/]brotli[\\/]/, sideEffects: false }] },
};

export default defineConfig({
  root: 'src/web',
  // The server puts its base path in place of the dot.
  base: './',
  resolve: {
    alias: [
      { find: /^.*\/io\/platform\.js$/, replacement: fileURLToPath(new URL('src/web/platform.ts', import.meta.url)) },
    ],
  },
  plugins: [addLicences(licences)],
  // The verifier holds the audit's worker, so a worker must be one script that imports nothing.
  worker: { format: 'iife', plugins: () => [notePackages()], rolldownOptions },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // The content security policy allows no data: addresses.
    assetsInlineLimit: 0,
    license: { fileName: licences },
    // Building the workers is most of the work, and no fault to warn of.
    rolldownOptions: { ...rolldownOptions, checks: { bundlerTimings: false } },
  },
});
