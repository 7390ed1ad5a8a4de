import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { interleave, milliseconds, newFolder, ratio, report, target } from './measure.js';

const inProject = path => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** Whole runs of the terminal, beside a run of Node that does nothing. */
export async function terminal() {
  const env = { ...process.env, SCOREBOOK_DATA: newFolder() };
  const node = (...args) => milliseconds(() => execFileSync(process.execPath, args, { env, stdio: 'pipe' }));
  const scorebook = (...args) => node(inProject('dist/cli/main.js'), ...args);
  await scorebook('import', inProject('examples/league-season.csv'));
  const results = await interleave(
    {
      'Node alone': () => node('--eval', '0'),
      score: () => scorebook('score', 'X', '7/'),
      'score --handicap': () => scorebook('score', '--handicap', '20', 'X', '7/'),
      list: () => scorebook('list'),
    },
    21,
  );
  report('From start to exit', 'ms', results);
  target('score over Node alone', ratio(results.score, results['Node alone']), { atMost: 2.5 });
  target('list over Node alone', ratio(results.list, results['Node alone']), { atMost: 4 });
}
