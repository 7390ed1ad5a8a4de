import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../scratch.js';

// The settings of the npm that runs these tests must not reach the one under test.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/.test(name)),
);
const json = { 'content-type': 'application/json' };
const run = async (cwd: string, program: string, ...args: string[]) =>
  (await promisify(execFile)(program, args, { cwd, env })).stdout;

/** What a clone would hold if the working tree were committed: nothing installed and nothing built. */
async function freshClone() {
  const clone = scratchFolder();
  const files = await run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter(existsSync)) cpSync(file, join(clone, file));
  await run(clone, 'git', 'init');
  await run(clone, 'git', 'add', '.');
  await run(clone, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Test');
  return clone;
}

async function expectToServe(cwd: string, program: string, ...args: string[]) {
  const server = spawn(program, [...args, '--port', '0'], {
    cwd,
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const closed = once(server, 'close');
  onTestFinished(async () => {
    process.kill(-Number(server.pid));
    await closed;
  });
  let url;
  for await (const line of createInterface(server.stdout)) if ((url = /http:\S+/.exec(line)?.[0])) break;
  server.stdout.resume();

  const page = await (await fetch(url)).text();
  const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], url));
  expect([script.status, script.headers.get('content-type')]).toEqual([200, expect.stringContaining('javascript')]);
  const examples = await fetch(new URL('/api/examples', url), { method: 'POST' });
  expect(await examples.json()).toMatchObject({ ok: true });
  return url;
}

async function expectToWork(scorebook: string) {
  const cwd = scratchFolder();
  const audit = await run(cwd, scorebook, 'audit', resolve('examples/league-night.csv'), '--json').catch(
    error => error,
  );
  expect(audit.code).toBe(1);
  expect(JSON.parse(audit.stdout).games.flatMap(({ findings }) => findings)).toMatchObject([{ check: 'score' }]);
  await run(cwd, 'sh', '-c', `'${scorebook}' verifier > verify.html`);
  expect(readFileSync(join(cwd, 'verify.html'), 'utf8')).toContain('Key to trust');
  await expectToServe(cwd, scorebook, 'serve');
}

async function expectThreadsToLoadPlugins(project: string) {
  const candlepin = resolve(project, 'node_modules/scorebook/examples/candlepin/dist/candlepin.js');
  const spares = resolve(project, 'node_modules/scorebook/examples/spares/dist/spares.js');
  writeFileSync(
    join(project, 'plugin.js'),
    `import { appendFileSync } from 'node:fs';
    import { threadId } from 'node:worker_threads';
    appendFileSync('threads', threadId + ' ');
    export * from '${pathToFileURL(candlepin).href}';
    export * from '${pathToFileURL(spares).href}';`,
  );
  const url = await expectToServe(project, 'node_modules/.bin/scorebook', 'serve', '--plugin', 'plugin.js');
  const ask = async (path: string, body?: object) =>
    (await fetch(new URL(path, url), body && { method: 'POST', body: JSON.stringify(body), headers: json })).json();
  const { game } = await ask('/api/games', { type: 'StartCandlepin', bowlers: ['A'] });
  expect(await ask(`/api/games/${game}/audit`)).toMatchObject({ ok: true, games: [{ kind: 'candlepin' }] });
  expect(await ask('/api/games?kind=candlepin')).toMatchObject({ games: [{ game }] });
  const bowled = await ask('/api/games', { type: 'StartBowling', bowlers: ['A'] });
  await run(project, 'node_modules/.bin/scorebook', 'bowl', 'frame', bowled.game, '9/');
  expect(await ask('/api/projections/spares?limit=1')).toMatchObject([
    { key: 'A', value: [{ leave: '1 pin', made: 1 }] },
  ]);
  expect(new Set(readFileSync(join(project, 'threads'), 'utf8').trim().split(' ')).size).toBeGreaterThanOrEqual(3);
}

async function expectCupToRun(project: string) {
  const built = 'node_modules/scorebook/examples/cup/dist';
  const draw = JSON.stringify({ type: 'DrawCup', title: 'Cup', players: ['Ann', 'Ben'], firstTo: 1 });
  const drawn = await run(project, 'node_modules/.bin/scorebook', '--plugin', `${built}/cup.js`, 'send', 'new', draw);
  const stdout = await run(project, 'node', `${built}/main.js`, 'walkover', drawn.trim(), 'Ben', 'Late');
  expect(stdout).toContain('Ben has won Cup');
}

async function expectToInstall(source: string) {
  const project = scratchFolder();
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  await run(project, 'npm', 'install', '--engine-strict', '--prefer-offline', source);
  await expectToWork(join(project, 'node_modules/.bin/scorebook'));

  await expectThreadsToLoadPlugins(project);
  await expectCupToRun(project);

  writeFileSync(join(project, 'program.ts'), readFileSync('test/package/program.ts'));
  await run(
    project,
    resolve('node_modules/.bin/tsc'),
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    'program.ts',
  );
  expect(await run(project, process.execPath, 'program.js')).toBe('10 bowling command.invalid\n');
}

const timeout = 600_000;

test('npm start is the only command that a fresh clone needs', { timeout }, async () => {
  await expectToServe(await freshClone(), 'npm', 'start', '--');
});

test('the packed package serves the page, audits a sheet and imports with its types', { timeout }, async () => {
  const clone = await freshClone();
  const [{ filename }] = JSON.parse(await run(clone, 'npm', 'pack', '--json'));
  await expectToInstall(join(clone, filename));
});

test('so does the package from a git URL', { timeout }, async () => {
  await expectToInstall(`git+${pathToFileURL(await freshClone()).href}`);
});

test('a global install gives the command', { timeout }, async () => {
  const prefix = scratchFolder();
  mkdirSync(join(prefix, 'lib'));
  const source = `git+${pathToFileURL(await freshClone()).href}`;
  // Given a git URL and --global, npm installs the clone's build tools over the package, so the package is packed first.
  const [{ filename }] = JSON.parse(await run(prefix, 'npm', 'pack', '--json', '--prefer-offline', source));
  await run(prefix, 'npm', 'install', '--global', '--prefer-offline', '--prefix', prefix, filename);
  await expectToWork(join(prefix, 'bin/scorebook'));
});
