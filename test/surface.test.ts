import { readdirSync, readFileSync } from 'node:fs';
import { Command } from 'commander';
import { expect, test } from 'vitest';
import { allCalls } from '../src/cli/all-calls.js';
import { declare } from '../src/cli/program.js';
import { Session } from '../src/cli/session.js';
import { methods } from '../src/client/routes.js';
import { streamTypesWith } from '../src/games/stream-types.js';
import { ask, hostMatch, serveInProcess } from './server/serving.js';

const pages = readdirSync('docs', { recursive: true, encoding: 'utf8' }).filter(name => name.endsWith('.md'));
const manual = ['README.md', ...pages.map(name => `docs/${name}`)]
  .filter(path => path !== 'docs/architecture.md')
  .map(path => readFileSync(path, 'utf8'))
  .join('\n');
const codeInManual = manual.match(/```.*?```|`[^`]+`/gs)!.join(' ');
const isShown = (name: string) => new RegExp(`(?<![\\w-])${name}(?![\\w-])`).test(codeInManual);

const captured = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, found]) => found);

function exportsOf(path: string): string[] {
  const text = readFileSync(`dist/${path}.d.ts`, 'utf8');
  return [
    ...captured(text, /^export (?:type )?\{(.*?)\}/gms).flatMap(names => names.match(/\w+(?=\s*(,|$))/g) ?? []),
    ...captured(text, /^export declare \w+ (\w+)/gm),
    ...captured(text, /^export \* from '\.+\/(.*)\.js'/gm).flatMap(exportsOf),
  ];
}

function callsOf(command, path: string): [string, string[]][] {
  const own = [path, command.options.map(({ long }) => long)] as [string, string[]];
  return [own, ...command.commands.flatMap(inner => callsOf(inner, `${path} ${inner.name()}`))];
}

async function routesOf(url: string): Promise<[string, string[]][]> {
  const { paths } = (await ask(`${url}/api/openapi.json`)).json;
  return Object.entries<object>(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { parameters = [] }]): [string, string[]] => [
      `${method.toUpperCase()} ${path}`,
      parameters.filter(each => each.in !== 'path').map(({ name }) => name),
    ]),
  );
}

const commands = streamTypesWith().flatMap(({ schemas, roles }) =>
  schemas
    .filter(({ shape }) => isShown(shape.type.value) && !roles[shape.type.value].includes('clock'))
    .map(({ shape }): [string, string[]] => [`command ${shape.type.value}`, Object.keys(shape).slice(1)]),
);

// Programs rely on every name in surface.txt. Taking one away needs its upgrade step in CHANGELOG.md.
test('the public surface is the one in surface.txt, and the manual shows all of it', async () => {
  const { url, book, client } = await serveInProcess();
  const seat = await client.play((await hostMatch(client, ['A'])).game);
  const groups: [string, string[]][] = [
    ['import scorebook', exportsOf('index')],
    ['import scorebook/client', exportsOf('client/index')],
    ['import scorebook/rules', exportsOf('rules')],
    ['import scorebook/server', exportsOf('server/index')],
    ['library', Object.keys(book)],
    ['client', Object.keys(client)],
    ['leagues', Object.keys(book.leagues)],
    ['seat', [...Object.keys(seat), ...Object.getOwnPropertyNames(Object.getPrototypeOf(seat))].filter(isShown)],
    ...commands,
    ...callsOf(declare(new Command('scorebook'), new Session(process, () => ({})), allCalls), 'scorebook'),
    ...(await routesOf(url)),
  ];
  const names = new Map<string, Set<string>>();
  for (const [group, members] of groups) names.set(group, new Set([...(names.get(group) ?? []), ...members]));
  const lines = [...names].map(([group, members]) => `${group}: ${[...members].sort().join(' ')}`.trim());

  expect(
    groups.flatMap(([group, members]) => members.filter(name => !isShown(name)).map(name => `${group}: ${name}`)),
  ).toEqual([]);
  await expect(`${lines.sort().join('\n')}\n`).toMatchFileSnapshot('surface.txt');
});

test('every type that the reference gives as a result is exported', () => {
  const { operations } = JSON.parse(readFileSync('dist/server/answers.json', 'utf8'));
  const given = Object.keys(methods).flatMap(name => operations[name].gives?.match(/\b[A-Z]\w+/g) ?? []);
  for (const entry of ['index', 'client/index']) {
    const exported = exportsOf(entry);
    expect([...new Set(given)].filter(name => !exported.includes(name))).toEqual([]);
  }
});
