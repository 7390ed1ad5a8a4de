import assert from 'node:assert';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { openScorebook } from '../dist/index.js';
import { figure, interleave, newFolder, ratio, report, spread, target, times } from './measure.js';
import { runNode } from './scorebook-process.js';

const main = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
/** 100 teams bring the long league to its limit of 100,000 games. */
const teams = Number(process.env.SCOREBOOK_BENCH_TEAMS ?? 24);
const events = Number(process.env.SCOREBOOK_BENCH_EVENTS ?? 100_000);
const [bowlers, rounds, name] = [teams * 8, 3, 'Bench'];

/** One call of the terminal, under the heap that a league at its limit must fit. */
async function scorebook(data, ...args) {
  const { child, ended } = runNode(['--max-old-space-size=512', main, ...args, '--data', data], 'pipe');
  const [printed, used] = await Promise.all([text(child.stdout), ended]);
  return { printed, ...used };
}

/** Names that are too unlike to be taken for slips of each other. */
function word(number) {
  const syllable = at =>
    'bdfgklmnprstvz'[(number * 5 + Math.floor(number / 14 ** (at % 3)) + at) % 14] + 'aeiou'[at % 5];
  return times(6, syllable).join('');
}

function importWeeks(data, first, last) {
  const rows = times(last - first + 1, index =>
    times(bowlers, bowler => {
      const [week, team] = [first + index, Math.floor(bowler / 8)];
      const scores = times(3, game => 110 + (bowler % 60) + ((bowler * 37 + week * 101 + game * 53) % 71));
      return `${week},Match ${Math.floor(((team + week) % teams) / 2)},Team ${team},${word(bowler)},${scores.join()}\n`;
    }),
  );
  const file = join(newFolder(), 'weeks.csv');
  writeFileSync(file, `Week,Match,Team,Bowler,G1,G2,G3\n${rows.flat().join('')}`);
  return scorebook(data, 'import', file, '--league', name);
}

async function leagueOf(weeks) {
  const data = newFolder();
  await scorebook(data, 'league', 'start', name);
  for (let week = 1; week <= weeks; week += 4) await importWeeks(data, week, week + 3);
  const book = await openScorebook({ data, clock: false });
  const [game] = await book.leagues.games(name);
  const bowler = (await book.view(game)).bowlers[0].name;
  await book.close();
  let total = 200;

  async function sheet() {
    const run = await scorebook(data, 'league', 'show', name);
    assert(run.printed.includes(`after week ${weeks}`));
    return run;
  }
  return {
    async week() {
      const copy = newFolder();
      cpSync(data, copy, { recursive: true });
      return importWeeks(copy, weeks + 1, weeks + 1).finally(() => rmSync(copy, { recursive: true }));
    },
    sheet,
    async outdatedSheet() {
      const correction = { type: 'RecordTotal', bowler, total: ++total, by: 'Kim', reason: 'misread' };
      await scorebook(data, 'send', game, JSON.stringify(correction));
      return sheet();
    },
  };
}

/** Every command has an id, which a snapshot must carry too. */
async function matchOf(length) {
  const data = newFolder();
  const book = await openScorebook({ data, clock: false });
  const settings = { rules: 'guideline', tickMs: 60_000, lockDelayMs: 60_000, seed: 1 };
  const { game } = await book.create({ type: 'HostMatch', players: 2, ...settings });
  for (const player of ['A', 'B']) await book.send(game, { type: 'JoinMatch', player });
  let turn = 0;
  const shift = () => ({ type: turn++ % 2 ? 'MoveLeft' : 'MoveRight', player: 'A' });
  const send = () => book.send(game, shift(), { commandId: `move ${turn}` });
  for (let sent = 0; sent < length; sent += 500) await Promise.all(times(500, send));
  assert((await book.view(game)).revision >= length);
  await book.close();
  return { command: () => scorebook(data, 'send', game, JSON.stringify(shift())) };
}

async function compare(title, job, subjects, atMost) {
  const runs = Object.keys(subjects).map(() => []);
  const contenders = Object.entries(subjects).map(([label, subject], index) => [
    label,
    async () => {
      const run = await subject[job]();
      runs[index].push(run);
      return run.ms;
    },
  ]);
  const wall = await interleave(Object.fromEntries(contenders), rounds);
  // The first run of each is the warm-up.
  const cpu = runs.map(each => spread(each.slice(1).map(({ cpuMs }) => cpuMs)));
  report(`${title}, from start to exit`, 'ms', wall);
  report(`${title}, processor time`, 'ms', Object.fromEntries(Object.keys(wall).map((label, at) => [label, cpu[at]])));
  console.log(`  The longer took ${figure(Math.max(...runs[1].map(({ megabytes }) => megabytes)))} MB at most`);
  for (const [what, [short, long]] of Object.entries({ 'wall time': Object.values(wall), 'processor time': cpu })) {
    if (atMost) target(`${what}, long over short`, ratio(long, short), { atMost });
    else console.log(`  ${what}, long over short: ${figure(ratio(long, short))}`);
  }
}

/** What a new process pays for ten times the history. */
export async function cold() {
  const leagues = {};
  for (const weeks of [4, 40]) leagues[`${figure(weeks * bowlers * 3)} games`] = await leagueOf(weeks);
  await compare('One more week', 'week', leagues, 2);
  await compare('The weekly sheet', 'sheet', leagues, 2);
  await compare('The first sheet after a command straight to one of its games', 'outdatedSheet', leagues);

  const matches = {};
  for (const length of [events / 10, events]) matches[`${figure(length)} events`] = await matchOf(length);
  await compare('A command on a match', 'command', matches, 2);
}
