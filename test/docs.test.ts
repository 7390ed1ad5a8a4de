import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { scratchFolder } from './scratch.js';

const pages = [
  'README.md',
  ...readdirSync('docs')
    .filter(name => name.endsWith('.md'))
    .map(name => join('docs', name)),
];
const read = (page: string) => readFileSync(page, 'utf8');

const examples = pages.flatMap(page =>
  [...read(page).matchAll(/^```(ts|sh) run\n(.*?)^```$/gms)].map(([, language, code], index) => ({
    name: `${page}, example ${index + 1}`,
    language,
    code,
  })),
);

/** A folder in which Scorebook seems installed, beside a copy of the example games. */
function readersFolder() {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  symlinkSync(resolve('.'), join(folder, 'node_modules/scorebook'));
  for (const library of ['node_modules/rxjs', 'node_modules/@photostructure'])
    symlinkSync(resolve(library), join(folder, library));
  symlinkSync(resolve('dist/cli/main.js'), join(folder, 'node_modules/.bin/scorebook'));
  cpSync('examples', join(folder, 'examples'), { recursive: true });
  return folder;
}

test.each(examples)('$name runs', async ({ language, code }) => {
  const cwd = readersFolder();
  const env = { PATH: [join(cwd, 'node_modules/.bin'), dirname(process.execPath), process.env.PATH].join(delimiter) };
  writeFileSync(join(cwd, 'example.mjs'), code);
  const [program, ...args] = language === 'ts' ? [process.execPath, 'example.mjs'] : ['bash', '-e', '-c', code];
  const { stdout } = await promisify(execFile)(program, args, { cwd, env });
  // What a comment says that a line prints, it must print.
  const promised = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)$/gm)].map(([, printed]) => printed);
  expect(stdout.split('\n')).toEqual(expect.arrayContaining(promised));
});

test('the generated pages are what the code gives now', async () => {
  const { stderr } = await promisify(execFile)(process.execPath, ['scripts/reference.js', '--check']);
  expect(stderr).toBe('');
});

test.each(pages)('every link in %s leads somewhere', page => {
  const anchorsOf = (file: string) =>
    [...read(file).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, path, anchor]) => {
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
