import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { figure, newFolder, target } from './measure.js';
import { sheetOf } from './scale.js';
import { runScorebook } from './scorebook-process.js';

const sizes = [10_000, 100_000];

export async function backup() {
  const stores = [];
  for (const games of sizes) {
    const [data, sheet] = [newFolder(), join(newFolder(), 'games.csv')];
    writeFileSync(sheet, sheetOf(games));
    await runScorebook(['import', sheet, '--data', data]).ended;
    stores.push({ data, file: join(newFolder(), 'games.backup') });
  }

  console.log(`\nBackups of ${sizes.map(figure).join(' and ')} games (one run each, in a process of its own)`);
  const jobs = {
    backup: ({ data, file }) => ['backup', file, '--data', data],
    restore: ({ file }) => ['restore', file, '--data', newFolder()],
    'export --all': ({ data }) => ['export', '--all', '--data', data],
  };
  for (const [job, args] of Object.entries(jobs)) {
    const runs = [];
    for (const store of stores) runs.push(await runScorebook(args(store)).ended);
    console.log(
      `  ${job}: ${runs.map(({ ms, megabytes }) => `${figure(ms / 1000)} s and ${figure(megabytes)} MB`).join(', then ')}`,
    );
    const [small, large] = runs;
    target('peak memory in MB', large.megabytes, { atMost: 400 });
    target('peak memory, large over small', large.megabytes / small.megabytes, { atMost: 1.5 });
  }
  console.log(`  the file: ${stores.map(({ file }) => `${figure(statSync(file).size / 2 ** 20)} MB`).join(', then ')}`);
}
