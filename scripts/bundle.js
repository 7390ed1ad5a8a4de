// Joins the modules of the terminal and of its threads, and those of most libraries that they use, into a few. Node
// takes longer to find and open so many files than to run them, and each call and each thread starts anew.
import { readFileSync } from 'node:fs';
import { posix, relative, sep } from 'node:path';
import { build } from 'vite';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const staysOut = /^(@eventstore|@fastify|@photostructure|fastify$|pg$|ws$|iconv|jschardet|read-excel|tetris-fumen)/;

/** A module finds its threads' scripts and its data by its own address, so it keeps the one that `tsc` gave it. */
const keepAddresses = {
  name: 'keep-addresses',
  transform(code, id) {
    const source = relative('src', id).split(sep).join('/');
    if (source.startsWith('..') || !code.includes('import.meta.url')) return null;
    const built = posix.join('..', source.replace(/\.ts$/, '.js'));
    return code.replaceAll('import.meta.url', `new URL('${built}', import.meta.url).href`);
  },
};

/** What is always loaded together. Each group takes all that its modules import, unless an earlier one has. */
const groups = [
  { name: 'terminal', test: /src[\\/]cli[\\/]program\.ts$/ },
  { name: 'score', test: /src[\\/]cli[\\/]calls[\\/]score\.ts$/ },
  { name: 'book', test: /src[\\/](container|library[\\/]scorebook)\.ts$/ },
  { name: 'list', test: /src[\\/]cli[\\/]calls[\\/]list\.ts$/ },
  { name: 'calls', test: /src[\\/]cli[\\/]all-calls\.ts$/ },
  { name: 'sqlite', test: /sqlite-store\.ts$/ },
];

await build({
  configFile: false,
  logLevel: 'warn',
  plugins: [keepAddresses],
  ssr: {
    noExternal: true,
    // These are native, or large and seldom needed. What faces the network stays where an update can reach it.
    external: Object.keys(dependencies).filter(name => staysOut.test(name)),
    // The build of RxJS for Node cannot be cut down to the operators that are used.
    resolve: { conditions: ['es2015', 'module', 'import'] },
  },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist',
    emptyOutDir: false,
    license: { fileName: 'bundled/licenses.txt' },
    rolldownOptions: {
      // Every file is one folder below dist, as `keepAddresses` expects.
      input: { 'cli/main': 'src/cli/main.ts', 'bundled/thread': 'src/thread.ts' },
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: 'bundled/[name].js',
        codeSplitting: { groups },
        // Node reads less, and ASCII faster. Names and lines stay, so that a stack trace can be read.
        comments: false,
        minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
      },
    },
  },
});

// The spectators' relay is a process of its own, which should load nothing but what folds and shows a match.
await build({
  configFile: false,
  logLevel: 'warn',
  ssr: { noExternal: true, resolve: { conditions: ['es2015', 'module', 'import'] } },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/bundled',
    emptyOutDir: false,
    rolldownOptions: { input: { relay: 'src/server/spectators/relay-process.ts' } },
  },
});
