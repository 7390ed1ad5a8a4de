// Fails if folders import each other in a circle, at any depth, types included. oxlint sees only circles of files.
import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';

const root = process.argv[2] ?? 'src';
const sources = readdirSync(root, { recursive: true })
  .map(path => path.replaceAll(sep, '/'))
  .filter(path => /\.tsx?$/.test(path));

/** For each folder or file, those beside it that it imports, each with a file that does so. A folder ends in a slash. */
const imports = new Map();
for (const source of sources) {
  const text = readFileSync(`${root}/${source}`, 'utf8');
  for (const [, specifier] of text.matchAll(/\b(?:from|import)\s*\(?'(\.[^']+)'/g)) {
    const target = posix.join(posix.dirname(source), specifier);
    const [from, to] = [source, target].map(path => path.replace(/\.(tsx?|js)$/, '').split(/(?<=\/)/));
    const shared = from.findIndex((part, index) => part !== to[index]);
    const [one, other] = [from, to].map(parts => parts.slice(0, shared + 1).join(''));
    imports.set(one, (imports.get(one) ?? new Map()).set(other, source));
  }
}

/** The shortest way from a folder to each that it reaches, as the files that import the next. */
function waysFrom(start) {
  const ways = new Map([[start, []]]);
  for (const [reached, way] of ways) {
    for (const [next, source] of imports.get(reached) ?? []) if (!ways.has(next)) ways.set(next, [...way, source]);
  }
  return ways;
}

const folders = new Map([...imports.keys()].filter(path => path.endsWith('/')).map(path => [path, waysFrom(path)]));
for (const [one, ways] of folders) {
  for (const [other, there] of ways) {
    const back = one < other && folders.get(other)?.get(one);
    if (!back) continue;
    console.error(`${one} and ${other} import each other, through ${[...there, ...back].join(', ')}.`);
    process.exitCode = 1;
  }
}
