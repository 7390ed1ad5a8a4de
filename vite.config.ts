import { defineConfig } from 'vite';

export default defineConfig({
  root: 'src/web',
  // The server puts its base path in place of the dot.
  base: './',
  worker: { format: 'es' },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // The content security policy allows no data: addresses.
    assetsInlineLimit: 0,
    license: { fileName: 'assets/licenses.txt' },
    // The reader of history files shares a module with the hash chain, of which the page uses no hashing.
    rolldownOptions: { external: ['node:crypto'], treeshake: { moduleSideEffects: 'no-external' } },
  },
});
