import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { streamTypesWith } from '../src/games/stream-types.js';
import { openTerminal } from './cli/terminal.js';
import { ask, hostMatch, serveInProcess } from './server/serving.js';

const games = streamTypesWith();
const captured = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, found]) => found);

function exportsOf(entry: string, declarations: string) {
  const text = readFileSync(declarations, 'utf8');
  const listed = captured(text, /^export (?:type )?\{(.*?)\}/gms).flatMap(
    names => names.match(/\w+(?=\s*(,|$))/g) ?? [],
  );
  return [...listed, ...captured(text, /^export declare \w+ (\w+)/gm)].map(name => `export ${entry} ${name}`);
}

function membersOf(instance: object) {
  const names = [...Object.keys(instance), ...Object.getOwnPropertyNames(Object.getPrototypeOf(instance))];
  return names.filter(name => name !== 'constructor').map(name => `member ${instance.constructor.name} ${name}`);
}

async function flagsOf(...call: string[]): Promise<string[]> {
  const { out } = await openTerminal().scorebook(...call, '--help');
  const section = (title: string) => new RegExp(`^${title}:\\n(.*?)(\\n\\n|$(?!\\n))`, 'ms').exec(out)?.[1] ?? '';
  const own = [
    call.join(' '),
    ...captured(section('Options'), /^ {2}(?:-\w, )?(--[\w-]+)/gm).map(flag => [...call, flag].join(' ')),
  ];
  const inner = captured(section('Commands'), /^ {2}(\w+)/gm).filter(name => name !== 'help');
  const lines = own.filter(line => line !== '' && !line.endsWith('--help')).map(line => `scorebook ${line}`);
  for (const name of inner) lines.push(...(await flagsOf(...call, name)));
  return lines;
}

async function routesOf(url: string) {
  const { paths } = (await ask(`${url}/api/openapi.json`)).json;
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, { parameters = [] }]) => {
      const route = `${method.toUpperCase()} ${path}`;
      return [route, ...parameters.filter(each => each.in !== 'path').map(({ name }) => `${route} ${name}`)];
    }),
  );
}

const commands = games.flatMap(({ schemas }) =>
  schemas.flatMap(({ shape }) => Object.keys(shape).map(field => `command ${shape.type.value} ${field}`)),
);

// Programs rely on every line of this file. Add to it with care, and never take a line away.
test('the public surface is the one in surface.txt', async () => {
  const { url, book, client } = await serveInProcess();
  const seat = await client.play((await hostMatch(client, ['A'])).game);
  const surface: string[] = [
    ...exportsOf('scorebook', 'dist/index.d.ts'),
    ...exportsOf('scorebook/client', 'dist/client/index.d.ts'),
    ...exportsOf('scorebook/rules', 'dist/rules.d.ts'),
    ...exportsOf('scorebook/server', 'dist/server/index.d.ts'),
    ...[book, book.leagues, client, client.leagues, seat].flatMap(membersOf),
    ...commands,
    ...(await flagsOf()),
    ...(await routesOf(url)),
  ];
  expect([...new Set(surface)].sort()).toEqual(readFileSync('test/surface.txt', 'utf8').trimEnd().split('\n'));
});
