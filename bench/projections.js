import { deepStrictEqual } from 'node:assert';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { filter, firstValueFrom, shareReplay } from 'rxjs';
import { rehash } from '../dist/history/chain.js';
import { openScorebook } from '../dist/index.js';
import { openStore } from '../dist/store/open.js';
import { fillEmmett } from './emmett-strikes.js';
import { figure, interleave, milliseconds, newFolder, ratio, report, target, times } from './measure.js';
import { runNode, runScorebook } from './scorebook-process.js';
import { strikes } from './strikes.js';

const size = Number(process.env.SCOREBOOK_BENCH_GAMES ?? 100_000);
/** Emmett takes several minutes for them all. */
const emmettSize = Number(process.env.SCOREBOOK_BENCH_EMMETT_GAMES ?? size / 10);
const smallSize = 1000;
const bowlers = 200;
const day = 86_400_000;
const pathOf = name => fileURLToPath(new URL(name, import.meta.url));

/** Games as they were really recorded, each with other balls. Their number shares no factor with that of the bowlers. */
async function recordPatterns() {
  const book = await openScorebook({ store: ':memory:' });
  const leaves = [[], [], [], [10], [7], [6, 10], [7, 10], [2, 4, 5], [3, 6, 10], [1, 2, 4], [4, 6]];
  let chance = 1;
  const patterns = [];
  while (patterns.length < 101) {
    const { game } = await book.create({ type: 'StartBowling', bowlers: ['Somebody'] });
    for (let rack; (rack = (await book.view(game)).rack);) {
      chance = (chance * 48_271) % 2_147_483_647;
      const standing = rack.fresh ? leaves[chance % leaves.length] : rack.standing.slice(0, Number(chance % 3 === 0));
      await book.send(game, { type: 'RollBall', standing });
    }
    const lines = (await book.export(game)).trimEnd().split('\n');
    patterns.push(lines.map(line => ({ line, event: JSON.parse(line) })));
  }
  await book.close();
  return patterns;
}

/** 200 bowlers play three games a day, until two days ago. */
function* historiesOf(patterns, games) {
  const start = Date.now() - 2 * day - (games * day) / (3 * bowlers);
  for (let index = 0; index < games; index++) {
    const [game, bowler] = [idOf(index), `Bowler ${index % bowlers}`];
    const at = new Date(start + (index * day) / (3 * bowlers)).toISOString();
    let hash = '';
    const lines = patterns[index % patterns.length].map(({ line, event }) => {
      const copy = line.replace(event.at, at).replace(event.game, game).replaceAll('Somebody', bowler);
      hash = rehash(hash, copy, event.hash);
      return copy.replace(event.hash, hash);
    });
    yield { game, lines };
  }
}

/** Scattered, as real ids are. */
const idOf = index => ((BigInt(index + 1) * 0x9e3779b97f4a7c15n) % 2n ** 64n).toString(16).padStart(16, '0');

async function fill(histories) {
  const data = newFolder();
  const store = await openStore({ data });
  const appends = [];
  for (const { game, lines } of histories) {
    if (appends.push(store.append(game, 0, lines)) === 1000) await Promise.all(appends.splice(0));
  }
  await Promise.all(appends);
  await store.close();
  return data;
}

/** What the table of strikes must be, given enough games for each bowler to have one. */
function strikesIn(patterns, games) {
  const counts = patterns.map(lines => lines.filter(({ event }) => event.data.pins === 10).length);
  const table = times(bowlers, index => ({ key: `Bowler ${index}`, value: 0 }));
  for (let index = 0; index < games; index++) table[index % bowlers].value += counts[index % counts.length];
  return table.filter(({ value }) => value > 0).sort((a, b) => (a.key < b.key ? -1 : 1));
}

async function built(name, games, { child, ended }, expected) {
  const [output, { ms, cpuMs, megabytes }] = await Promise.all([text(child.stdout), ended]);
  if (expected) deepStrictEqual(JSON.parse(output), expected);
  const rate = (1000 * games) / ms;
  console.log(
    `  ${name.padEnd(36)}${figure(games)} games in ${figure(ms / 1000)} s, ${figure(rate)} a second; ` +
      `${figure(cpuMs / 1000)} s of processor time, ${figure(megabytes)} MB`,
  );
  return { rate, megabytes };
}

async function building(data, patterns) {
  const withScorebook = (name, plugin) =>
    runScorebook(['projection', name, '--plugin', pathOf(plugin), '--data', data, '--json'], 'pipe');
  const file = await fillEmmett(newFolder(), historiesOf(patterns, emmettSize));
  const withEmmett = (name, way) =>
    built(name, emmettSize, runNode([pathOf('emmett-strikes.js'), file, way], 'pipe'), strikesIn(patterns, emmettSize));

  console.log("\nBuilding a table of each bowler's strikes (one run each, in a process of its own)");
  const ours = await built('Scorebook', size, withScorebook('strikes', 'strikes.js'), strikesIn(patterns, size));
  const theirs = await withEmmett('Emmett', 'projection');
  await withEmmett('Emmett, a processor written by hand', 'batches');
  target('times as fast as Emmett', ours.rate / theirs.rate, { atLeast: 3 });
  target('peak memory, MB', ours.megabytes, { atMost: 400 });
  const example = await built(
    'The example of spares',
    size,
    withScorebook('spares', '../examples/spares/dist/spares.js'),
  );
  target('peak memory, MB', example.megabytes, { atMost: 400 });
}

/** Times one strike, from `send` until a subscriber has the whole table with it. */
function striker(book) {
  const tables = book.watchProjection('strikes').pipe(shareReplay(1));
  const countIn = table => table.find(({ key }) => key === 'Bowler 7').value;
  return async () => {
    const { game } = await book.create({ type: 'StartBowling', bowlers: ['Bowler 7'] });
    const before = countIn(await firstValueFrom(tables));
    // A live query rests after each run, and that is not what is measured.
    await sleep(400);
    const changed = firstValueFrom(tables.pipe(filter(table => countIn(table) > before)));
    return milliseconds(() => Promise.all([book.send(game, { type: 'RollBall', pins: 10 }), changed]));
  };
}

async function following(small, large) {
  const results = await interleave(
    { [`${figure(smallSize)} games`]: striker(small), [`${figure(size)} games`]: striker(large) },
    15,
  );
  report('From a ball to the changed table at a subscriber', 'ms', results);
  const [few, many] = Object.values(results);
  target('large over small', ratio(many, few), { atMost: 2 });
}

async function lookingBack(data) {
  const book = await openScorebook({ data });
  const rebuild = await milliseconds(() => book.rebuild());
  const before = await book.standings();
  const correction = { type: 'CorrectFrame', frame: 1, balls: [1, 1], by: 'Kim', reason: 'Miscounted' };
  // One game of each hundred, and in turn of every bowler.
  const changed = times(size / 100, count => count * 100 + (Math.floor(count / 2) % 100));
  await Promise.all(
    changed.map(index => book.send(idOf(index), { ...correction, bowler: `Bowler ${index % bowlers}` })),
  );
  if (JSON.stringify(await book.standings()) === JSON.stringify(before))
    throw new Error('The standings did not change.');
  await book.close();

  // Each answer comes from a book that was just opened, and is for another time, so no earlier answer can be reused.
  const results = await interleave(
    {
      'as of yesterday': async () => {
        const cold = await openScorebook({ data });
        let then;
        const ms = await milliseconds(
          async () => (then = await cold.standings({ asOf: new Date(Date.now() - day).toISOString() })),
        );
        await cold.close();
        deepStrictEqual(then, before);
        return ms;
      },
    },
    5,
  );
  report(`Standings, when 1 game in 100 has changed since; a rebuild took ${figure(rebuild)} ms`, 'ms', results);
  target('over a rebuild', results['as of yesterday'].median / rebuild, { atMost: 0.05 });
}

export async function projections() {
  const patterns = await recordPatterns();
  const [small, large] = [await fill(historiesOf(patterns, smallSize)), await fill(historiesOf(patterns, size))];
  await building(large, patterns);

  const books = await Promise.all([small, large].map(data => openScorebook({ data, projections: [strikes] })));
  await following(...books).finally(() => Promise.all(books.map(book => book.close())));
  await lookingBack(large);
}
