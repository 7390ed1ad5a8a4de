import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const main = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const tellUsage = `data:text/javascript,import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

/** Runs the real command line. `ended` gives its wall time, processor time and peak memory. */
export function runScorebook(args, stdout = 'ignore') {
  const start = performance.now();
  const child = spawn(process.execPath, ['--import', tellUsage, main, ...args], {
    stdio: ['ignore', stdout, 'ignore', 'pipe'],
  });
  const ended = Promise.all([text(child.stdio[3]), once(child, 'exit')]).then(([told, [code]]) => {
    if (code !== 0) throw new Error(`scorebook ${args.join(' ')} ended with ${code}.`);
    const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(told);
    return { ms: performance.now() - start, cpuMs: (userCPUTime + systemCPUTime) / 1000, megabytes: maxRSS / 1024 };
  });
  return { child, ended };
}
