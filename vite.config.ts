import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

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
  worker: { format: 'es', rolldownOptions },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // The content security policy allows no data: addresses.
    assetsInlineLimit: 0,
    license: { fileName: 'assets/licenses.txt' },
    rolldownOptions,
  },
});
