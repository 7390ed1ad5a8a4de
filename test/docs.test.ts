import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { launchServer } from './e2e/server-process.js';
import { scratchFolder } from './scratch.js';

const run = promisify(execFile);
const read = (page: string) => readFileSync(page, 'utf8');
const pages = [
  'README.md',
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' })
    .filter(name => name.endsWith('.md'))
    .map(name => join('docs', name)),
];

/** Examples that name this address get a server of their own, on a free port. */
const usualAddress = 'http://127.0.0.1:7300';

/** The blocks marked `sh run` or `ts run`, each with the block marked `text output` that follows it, if any. */
function examplesOf(page: string) {
  const examples: { language: string; code: string; shown?: string }[] = [];
  for (const [, language, tag, text] of read(page).matchAll(/^```(\w+) (run|output)\n(.*?)^```$/gms)) {
    if (tag === 'run') examples.push({ language, code: text });
    else examples[examples.length - 1].shown = text;
  }
  return examples;
}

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

/** Runs examples in order in one shell, as a reader would, and gives what each prints. */
async function outputsOf(examples: ReturnType<typeof examplesOf>) {
  const cwd = readersFolder();
  const address = examples.some(({ code }) => code.includes(usualAddress)) ? (await launchServer()).url : usualAddress;
  const steps = examples.map(({ language, code }, index) => {
    const text = code.replaceAll(usualAddress, address);
    if (language === 'sh') return text;
    writeFileSync(join(cwd, `example-${index}.mjs`), text);
    return `node example-${index}.mjs\n`;
  });
  const env = { PATH: [join(cwd, 'node_modules/.bin'), dirname(process.execPath), process.env.PATH].join(delimiter) };
  const { stdout } = await run('bash', ['-e', '-c', steps.join("printf '\\f'\n")], { cwd, env });
  return stdout.split('\f');
}

/** Shown output is exact, except that a line of `…` stands for any lines, and `…` within a line for any text. */
function patternOf(shown: string) {
  const escaped = (text: string) => text.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const lines = shown.trimEnd().split('\n');
  const parts = lines.map(line => (line === '…' ? '(?:.*\n)*?' : `${escaped(line).replaceAll('…', '.*')}\n`));
  return new RegExp(`^${parts.join('')}$`);
}

test('shown output must match, but for what it leaves out', () => {
  const pattern = patternOf('…\nAnn: (8) at …\nOver.\n');
  expect('Ben: 9\nAnn: (8) at noon\nOver.\n').toMatch(pattern);
  expect('Ann: (7) at noon\nOver.\n').not.toMatch(pattern);
  expect('Ann: (8) at noon\nOver.\nBen: 9\n').not.toMatch(pattern);
});

test.each(pages.filter(page => examplesOf(page).length > 0))('the examples in %s print what it shows', async page => {
  const examples = examplesOf(page);
  const outputs = await outputsOf(examples);
  for (const [index, { code, shown }] of examples.entries()) {
    const output = `${outputs[index].trimEnd()}\n`;
    if (shown !== undefined) expect(output).toMatch(patternOf(shown));
    // What a comment says that a line prints, it must print.
    const promised = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)$/gm)].map(([, printed]) => printed);
    expect(output.split('\n')).toEqual(expect.arrayContaining(promised));
  }
});

test('the generated pages are what the code gives now', async () => {
  const { stderr } = await run(process.execPath, ['scripts/reference.js', '--check']);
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
