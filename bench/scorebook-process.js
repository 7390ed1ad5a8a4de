import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const main = process.env.SCOREBOOK_BENCH_PROGRAM ?? fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const tellUsage = `data:text/javascript,import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

/** `ended` gives the process's wall time, processor time and peak memory. */
export function runNode(args, stdout = 'ignore') {
  const start = performance.now();
  const child = spawn(process.execPath, ['--import', tellUsage, ...args], {
    stdio: ['ignore', stdout, 'ignore', 'pipe'],
  });
  const ended = Promise.all([text(child.stdio[3]), once(child, 'exit')]).then(([told, [code]]) => {
    if (code !== 0) throw new Error(`${args.join(' ')} ended with ${code}.`);
    const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(told);
    return { ms: performance.now() - start, cpuMs: (userCPUTime + systemCPUTime) / 1000, megabytes: maxRSS / 1024 };
  });
  return { child, ended };
}

/** Runs the real command line. */
export const runScorebook = (args, stdout) => runNode([main, ...args], stdout);

/** A server that prints its address. `stop` gives what it used. */
export async function startServer(args) {
  const { child, ended } = runNode(args, 'pipe');
  const kill = () => child.kill('SIGKILL');
  process.on('exit', kill);
  child.on('exit', () => process.off('exit', kill));
  const [line] = await once(createInterface(child.stdout), 'line');
  const [url] = /http:[^\s"]+/.exec(line);
  return { url, token: /operator\.[\w-]+/.exec(line)?.[0], stop: () => (child.kill(), ended) };
}

export const serveScorebook = (data, nodeFlags = [], flags = []) =>
  startServer([...nodeFlags, main, 'serve', '--json', '--port', '0', '--data', data, '--rate-limit', 'off', ...flags]);
