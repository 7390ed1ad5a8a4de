import { execFileSync } from 'node:child_process';
import { cpus, totalmem } from 'node:os';
import { backup } from './backup.js';
import { browserAudit } from './browser-audit.js';
import { cold } from './cold.js';
import { concurrent, fullGames, postgres, serial } from './commands.js';
import { feed } from './feed.js';
import { latency } from './latency.js';
import { league } from './league.js';
import { floor, load, secondServer } from './load.js';
import { longMatch } from './long-match.js';
import { packing } from './packing.js';
import { pageBytes } from './page-bytes.js';
import { projections } from './projections.js';
import { readers } from './readers.js';
import { receipts } from './receipts.js';
import { scale } from './scale.js';
import { season } from './season.js';
import { strain } from './strain.js';
import { terminal } from './terminal.js';

const benchmarks = {
  terminal,
  serial,
  concurrent,
  'full-games': fullGames,
  postgres,
  'long-match': longMatch,
  'browser-audit': browserAudit,
  packing,
  latency,
  load,
  floor,
  'second-server': secondServer,
  'page-bytes': pageBytes,
  strain,
  feed,
  readers,
  receipts,
  scale,
  projections,
  backup,
  season,
  league,
  cold,
};
const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks);

const unknown = asked.find(name => !Object.hasOwn(benchmarks, name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". There are ${Object.keys(benchmarks).join(', ')}.`);
  process.exit(2);
}

if (asked.length === 1) {
  console.log(
    `\n${asked[0]}: Node ${process.version}, ${cpus().length} x ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`,
  );
  await benchmarks[asked[0]]();
} else {
  // A process for each, so that none inherits another's heap.
  for (const name of asked) execFileSync(process.execPath, [process.argv[1], name], { stdio: 'inherit' });
}
