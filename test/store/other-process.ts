import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import type { Place } from './sample-stores.js';

const built = new URL('../../dist/store/open.js', import.meta.url);

/** Runs a script in a new process, which has the built package's `store` at `place`, and `say`, `line` and `attempt`. */
export function otherProcess(place: Place, script: string, { fileSizeLimitKb = 'unlimited' as number | string } = {}) {
  const program = `
    import { writeSync } from 'node:fs';
    import { openStore } from ${JSON.stringify(built)};
    const store = await openStore(${JSON.stringify({ data: 'unused', ...place })});
    const say = value => writeSync(1, JSON.stringify(value ?? null) + '\\n');
    const line = (game, revision, note = '') => JSON.stringify({ data: { note }, game, revision, type: 'Noted' });
    const attempt = request => request.catch(error => error.code);
    ${script}`;
  const node = [process.execPath, '--input-type=module', '--eval', program];
  const limited = ['bash', '-c', `ulimit -f ${fileSizeLimitKb} && exec "$@"`, 'bash', ...node];
  const [command, ...words] = fileSizeLimitKb === 'unlimited' ? node : limited;
  const child = spawn(command, words);
  onTestFinished(() => void child.kill('SIGKILL'));

  let [output, errors] = ['', ''];
  child.stdout.on('data', chunk => (output += chunk));
  child.stderr.on('data', chunk => (errors += chunk));
  const said = () =>
    output
      .split('\n')
      .slice(0, -1)
      .map(text => JSON.parse(text));
  const ended = once(child, 'close').then(([status]) => ({ status, said: said(), errors }));
  return { child, said, ended };
}
