import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { run } from '../../src/cli/program.js';
import { scratchFolder } from '../scratch.js';

const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const example = (name: string) => inProject(`examples/${name}`);

interface Setup {
  env?: Record<string, string>;
  stdin?: string | Buffer;
  /** Makes standard output a terminal of this size. */
  screen?: { columns: number; rows: number };
  /** Takes the place of standard output. */
  stdout?: Writable;
}

/** Work that takes over a second is counted on standard error. That depends on the machine, and so is left out. */
const resultOf = (code: number, { out, err }: { out: string; err: string }) => ({
  code,
  out,
  err: err.replaceAll(/^(Auditing|Checking games|Importing .*): \d+ so far\n/gm, ''),
});

/** A command line in this process, with a data folder of its own that does not exist yet. */
export function openTerminal() {
  const folder = scratchFolder();
  const data = join(folder, 'data');

  function start(args: string[], { env, stdin = '', screen, stdout }: Setup = {}) {
    const seen = { out: '', err: '' };
    const collect = (name: keyof typeof seen) =>
      new Writable({
        write(chunk, _, done) {
          seen[name] += chunk;
          done();
        },
      });
    const interrupted = new AbortController();
    const ended = run(args, {
      env: { SCOREBOOK_DATA: data, ...env },
      stdin: () => Readable.from([Buffer.from(stdin)]),
      stdout: stdout ?? Object.assign(collect('out'), screen && { isTTY: true, ...screen }),
      stderr: collect('err'),
      interruption: () => interrupted.signal,
    }).then(code => resultOf(code, seen));
    function interrupt() {
      interrupted.abort();
      return ended;
    }
    onTestFinished(async () => {
      await interrupt();
    });
    return { seen, ended, interrupt };
  }

  const scorebook = (...args: string[]) => start(args).ended;
  const json = async (...args: string[]) => JSON.parse((await scorebook(...args, '--json')).out);
  const startBowling = async (...args: string[]): Promise<string> => (await json('bowl', 'start', ...args)).game;
  function file(name: string, content: string | Buffer) {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  }
  return { folder, data, start, scorebook, json, startBowling, file };
}

/** The built program, as a process of its own. */
export function spawnScorebook(data: string, ...args: string[]) {
  const child = spawn(process.execPath, [inProject('dist/cli/main.js'), '--data', data, ...args], { env: {} });
  const seen = { out: '', err: '' };
  child.stdout.setEncoding('utf8').on('data', text => (seen.out += text));
  child.stderr.setEncoding('utf8').on('data', text => (seen.err += text));
  const ended = once(child, 'close').then(([code]) => resultOf(code, seen));
  onTestFinished(() => void child.kill());
  return { child, seen, ended };
}

export const jsonLines = (text: string) =>
  text
    .split('\n')
    .slice(0, -1)
    .map(line => JSON.parse(line));

/** For `expect.poll`: as long as a busy machine may need. */
export const patiently = { timeout: 30_000 };
