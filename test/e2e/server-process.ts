import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { scratchFolder } from '../scratch.js';

const main = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

interface Launch {
  data?: string;
  port?: number;
  flags?: string[];
  env?: Record<string, string>;
}

/**
 * A real `scorebook serve` on a free loopback port, killed when the current test ends. It rejects with the process's
 * own words if that exits before it serves.
 */
export async function launchServer({ data = scratchFolder(), port = 0, flags = [], env = {} }: Launch = {}) {
  const child = spawn(process.execPath, [main, 'serve', '--data', data, '--port', String(port), ...flags], {
    env: { ...process.env, SCOREBOOK_SECRET: undefined, SCOREBOOK_STORE: undefined, ...env },
  });
  const output = { stdout: '', stderr: '' };
  child.stderr.setEncoding('utf8').on('data', text => (output.stderr += text));
  const exited = once(child, 'close').then(([code]) => code as number | null);
  /** Resolves with the exit code. */
  const stop = (signal: NodeJS.Signals = 'SIGTERM') => (child.kill(signal), exited);
  onTestFinished(() => stop('SIGKILL').then(() => {}));

  const [, url = '', operatorToken = ''] = await new Promise<string[]>((resolve, reject) => {
    child.stdout.setEncoding('utf8').on('data', text => {
      const announced = /(http:\/\/[\w.:[\]]+).*(operator\.[\w-]+).*\n/s.exec((output.stdout += text));
      if (announced) resolve(announced);
    });
    void exited.then(code => reject(new Error(`The server exited with ${code}: ${output.stderr}`)));
  });
  const bound = Number(new URL(url).port);
  /** Another process on the same store and port, once this one has stopped. */
  const relaunch = () => launchServer({ data, port: bound, flags, env });
  return { url, port: bound, operatorToken, data, pid: child.pid, output, stop, relaunch };
}
