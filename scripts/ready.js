// Installs and builds whatever is missing or outdated, so that any npm script can be the first command typed.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

const built = 'dist/.built';
const changed = path => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

const readJson = path => JSON.parse(readFileSync(path, 'utf8'));

function requireNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  // Each part of the range is ^MAJOR.MINOR.0 or >=MAJOR.MINOR.0.
  const choices = readJson('package.json')
    .engines.node.split(' || ')
    .map(part => {
      const [, sign, from, fromMinor] = /^(\^|>=)(\d+)\.(\d+)\.0$/.exec(part);
      const isOpen = sign === '>=';
      return {
        suits: major === Number(from) ? minor >= Number(fromMinor) : isOpen && major > Number(from),
        words: `Node ${from}.${fromMinor} or ${isOpen ? 'later' : `a later ${from}`}`,
      };
    });
  if (choices.some(({ suits }) => suits)) return;
  console.error(
    `Scorebook needs ${choices.map(({ words }) => words).join(', or ')}. This is Node ${process.versions.node}.`,
  );
  console.error('Install a newer one from https://nodejs.org, and run the same command again.');
  process.exit(1);
}

/** A tool's native part is an optional package, which npm leaves out in silence under a Node that is too old for it. */
function lacksNativePart() {
  const { packages } = readJson('package-lock.json');
  const isForHere = path =>
    packages[path]?.os?.includes(process.platform) && packages[path].cpu?.includes(process.arch);
  return Object.entries(packages).some(([tool, { optionalDependencies = {} }]) => {
    // Linux has a part for each C library, and one is enough.
    const parts = Object.keys(optionalDependencies)
      .map(name => `node_modules/${name}`)
      .filter(isForHere);
    return existsSync(tool) && parts.length > 0 && !parts.some(path => existsSync(path));
  });
}

/** Names this build. A snapshot is used only by the build that wrote it. */
function stampOf(paths) {
  const hash = createHash('sha256');
  for (const path of paths.toSorted())
    if (statSync(path, { throwIfNoEntry: false })?.isFile()) hash.update(`${path}\0`).update(readFileSync(path));
  return hash.digest('hex');
}

function run(command) {
  const PATH = resolve('node_modules/.bin') + delimiter + process.env.PATH;
  try {
    // Standard output is kept for the command that was asked for.
    execSync(command, { stdio: ['ignore', 2, 2], env: { ...process.env, PATH } });
  } catch {
    console.error(`"${command}" failed.`);
    process.exit(1);
  }
}

requireNode();

const hasTools = ['typescript', 'vite', 'vitest'].every(name => existsSync(join('node_modules', name)));
// npm writes the two lock files moments apart, in either order.
if (
  !hasTools ||
  lacksNativePart() ||
  changed('package-lock.json') > changed('node_modules/.package-lock.json') + 10_000
) {
  // `npm pack --dry-run` and `npm link` run this script with their own settings, which must not reach this install.
  run('npm ci --include=dev --include=optional --ignore-scripts --global=false --dry-run=false --no-audit --no-fund');
}

const sources = readdirSync('src', { recursive: true }).map(path => join('src', path));
const examples = readdirSync('examples')
  .map(name => join('examples', name))
  .filter(folder => existsSync(join(folder, 'tsconfig.json')));
const exampleSources = examples.flatMap(folder =>
  readJson(join(folder, 'tsconfig.json')).files.map(file => join(folder, file)),
);
const inputs = [...sources, ...exampleSources, 'package-lock.json', 'tsconfig.json', 'vite.config.ts'];
if (process.argv.includes('--rebuild') || inputs.some(path => changed(path) > changed(built))) {
  rmSync('dist', { recursive: true, force: true });
  run('tsc');
  for (const folder of examples) run(`tsc -p ${folder}`);
  run('node scripts/answers.js');
  run('node scripts/bundle.js');
  run('vite build --logLevel warn');
  chmodSync('dist/cli/main.js', 0o755);
  writeFileSync('dist/build.txt', stampOf(inputs));
  writeFileSync(built, '');
}
