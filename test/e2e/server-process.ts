import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { afterAll, onTestFinished } from 'vitest';
import { scratchFolder, type AtEnd } from '../scratch.js';

const main = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

interface Launch {
  data?: string;
  port?: number;
  flags?: string[];
  env?: Record<string, string>;
  atEnd?: AtEnd;
}

/**
 * A real `scorebook serve` on a free loopback port, killed when the current test ends. It rejects with the process's
 * own words if that exits before it serves.
 */
export async function launchServer(launch: Launch = {}) {
  const { atEnd = onTestFinished, data = scratchFolder(atEnd), port = 0, flags = [], env = {} } = launch;
  const child = spawn(process.execPath, [main, 'serve', '--data', data, '--port', String(port), ...flags], {
    env: { ...process.env, SCOREBOOK_SECRET: undefined, SCOREBOOK_STORE: undefined, ...env },
  });
  const output = { stdout: '', stderr: '' };
  child.stderr.setEncoding('utf8').on('data', text => (output.stderr += text));
  const exited = once(child, 'close').then(([code]) => code as number | null);
  /** Resolves with the exit code. */
  const stop = (signal: NodeJS.Signals = 'SIGTERM') => (child.kill(signal), exited);
  atEnd(() => stop('SIGKILL').then(() => {}));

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

/** One server for those tests of a file that neither stop it nor mind other games. The first to ask launches it. */
export function sharedServer() {
  const cleanUps: Parameters<AtEnd>[0][] = [];
  let launched: ReturnType<typeof launchServer> | undefined;
  afterAll(async () => {
    for (const cleanUp of cleanUps.toReversed()) await cleanUp();
  });
  return () => (launched ??= launchServer({ atEnd: cleanUp => cleanUps.push(cleanUp) }));
}
