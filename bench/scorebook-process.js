import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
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

/** The processor time and peak memory so far of a process and all that it has started. Only Linux tells. */
function usageOf(pid) {
  if (!existsSync(`/proc/${pid}/task/${pid}/children`)) return { cpuMs: NaN, playMs: NaN, megabytes: NaN };
  const read = name => readFileSync(`/proc/${pid}/${name}`, 'utf8');
  const msIn = (name, count) =>
    read(name)
      .split(') ')[1]
      .split(' ')
      .slice(11, 11 + count)
      .reduce((sum, ticks) => sum + 10 * ticks, 0);
  const usage = {
    // The last two of the four figures are of children that have ended.
    cpuMs: msIn('stat', 4),
    playMs: msIn(`task/${pid}/stat`, 2),
    megabytes: /VmHWM:\s*(\d+)/.exec(read('status'))[1] / 1024,
  };
  for (const child of read(`task/${pid}/children`).match(/\d+/g) ?? []) {
    const { cpuMs, megabytes } = usageOf(child);
    usage.cpuMs += cpuMs;
    usage.megabytes += megabytes;
  }
  return usage;
}

/** A server that prints its address. `usage` counts all its processes, and `stop` gives what the first one used. */
export async function startServer(args) {
  const { child, ended } = runNode(args, 'pipe');
  const kill = () => child.kill('SIGKILL');
  process.on('exit', kill);
  child.on('exit', () => process.off('exit', kill));
  const [line] = await once(createInterface(child.stdout), 'line');
  const [url] = /http:[^\s"]+/.exec(line);
  return {
    url,
    token: /operator\.[\w-]+/.exec(line)?.[0],
    usage: () => usageOf(child.pid),
    stop: () => (child.kill(), ended),
  };
}

export const serveScorebook = (data, nodeFlags = [], flags = []) =>
  startServer([...nodeFlags, main, 'serve', '--json', '--port', '0', '--data', data, '--rate-limit', 'off', ...flags]);
