import assert from 'node:assert';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { strToU8, zipSync } from 'fflate';
import { openScorebook } from '../dist/index.js';
import { crowds, gather } from './crowd.js';
import { playLong } from './long-match.js';
import { figure, newFolder, percentile, report, spread, target } from './measure.js';
import { serveScorebook } from './scorebook-process.js';
import { recapOf } from './season.js';
import { sheetOf } from './scale.js';

const [matches, rounds, roundMs] = [25, Number(process.env.SCOREBOOK_BENCH_ROUNDS ?? 3), 15_000];
const league = 'Strain';

/** A workbook of a few kilobytes that unpacks to just under the limit, all of it empty tags. */
function hollowWorkbook() {
  const xml = text => strToU8(`<?xml version="1.0"?>${text}`);
  const type = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet';
  return zipSync({
    'xl/workbook.xml': xml('<workbook><sheets><sheet name="A" sheetId="1" r:id="r1"/></sheets></workbook>'),
    'xl/_rels/workbook.xml.rels': xml(
      `<Relationships><Relationship Id="r1" Type="${type}" Target="worksheets/sheet1.xml"/></Relationships>`,
    ),
    'xl/worksheets/sheet1.xml': xml(`<worksheet><sheetData>${'<x/>'.repeat(7_500_000)}</sheetData></worksheet>`),
  });
}

async function fillStore(data) {
  const book = await openScorebook({ data, clock: false });
  const long = await playLong(book);
  await book.import(Buffer.from(sheetOf(20_000)));
  await book.leagues.start({ name: league });
  await book.import(Buffer.from(recapOf(9000)), { league });
  await book.list();
  await book.close();
  return long;
}

export async function strain() {
  const data = newFolder();
  const long = await fillStore(data);
  const server = await serveScorebook(data, ['--max-old-space-size=256']);
  const api = `${server.url}/api`;
  const finishedGame = JSON.stringify({ type: 'StartBowling', bowlers: ['Ann'] });
  // Each kind of work: its callers, its address and its body.
  const burdens = {
    'Hollow workbooks': [2, `${api}/audit`, hollowWorkbook()],
    'Sheets of 10,000 games': [2, `${api}/audit`, sheetOf(10_000)],
    'Audits of 100,000 events': [8, `${api}/games/${long}/audit`],
    'Fumens of them': [12, `${api}/games/${long}/history?format=fumen&player=A`],
    'Downloads of them': [2, `${api}/games/${long}/history`],
    Standings: [10, `${api}/standings?limit=50`],
    'League tables': [2, `${api}/leagues/${league}`],
    'New games': [1, `${api}/games`, finishedGame],
  };
  const statuses = new Map(Object.keys(burdens).map(name => [name, []]));

  async function burden() {
    const callers = new Worker(new URL('burden.js', import.meta.url), { workerData: { burdens, roundMs } });
    const [answered] = await once(callers, 'message');
    for (const [name, status] of answered) statuses.get(name).push(status);
  }

  const people = await gather(crowds.generator, server.url, matches);
  await sleep(10_000);
  const delays = { Quiet: [], 'Under strain': [] };
  for (let round = 0; round < rounds; round++) {
    delays.Quiet.push((await people.measure(() => sleep(roundMs))).delays);
    delays['Under strain'].push((await people.measure(burden)).delays);
    await sleep(1000);
  }
  const { megabytes } = server.usage();
  await people.leave();
  await server.stop();

  const p99s = Object.entries(delays).map(([name, each]) => [name, spread(each.map(all => percentile(all, 0.99)))]);
  report(`Input to acknowledgement at p99, ${matches} matches`, 'ms, by round', Object.fromEntries(p99s));
  for (const [name, all] of statuses) {
    console.log(`  ${name}: ${all.length} answered${all.length > 0 ? `, with ${[...new Set(all)].join(' or ')}` : ''}`);
    assert(all.every(status => status < 500));
  }
  const [quiet, strained] = Object.values(delays).map(each => percentile(each.flat(), 0.99));
  console.log(`  Of all inputs, p99 is ${figure(quiet)} ms when quiet, and ${figure(strained)} ms under strain.`);
  target('under strain over quiet', strained / quiet, { atMost: 2.5 });
  target("the server's peak memory, MB", megabytes, { atMost: 700 });
}
