import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { openScorebook as openBuilt } from '../../dist/index.js';
import { openScorebook } from '../../src/index.js';
import { scratchFolder } from '../scratch.js';

// Only the built package has the threads' scripts, so the source does the same work in place.
test('a large store is audited and rebuilt on several cores, with the results that one gives', async () => {
  const data = scratchFolder();
  const row = (index: number) =>
    `Bowler ${index % 50},2026-01-05,${1 + Math.floor(index / 50)},${'9- '.repeat(9)}${index % 9}-\n`;
  const sheet = `bowler,date,game,marks\n${Array.from({ length: 2200 }, (_, index) => row(index)).join('')}`;
  const book = await openScorebook({ data });
  onTestFinished(() => book.close());
  await book.import(Buffer.from(sheet));
  await book.import('examples/versus-match.jsonl');
  const database = new DatabaseSync(join(data, 'events.db'));
  database.exec(`UPDATE lines SET line = replace(line, '"pins":9', '"pins":8') WHERE game % 500 = 0 AND revision = 1;
    UPDATE lines SET line = 'torn' WHERE game = 2100 AND revision = 3`);
  database.close();

  let threads = 0;
  const count = () => threads++;
  process.on('worker', count);
  onTestFinished(() => void process.off('worker', count));
  async function results(open) {
    const each = await open({ data });
    const audits = [];
    for await (const audit of each.auditAll()) audits.push(audit);
    await each.rebuild();
    const tables = { standings: await each.standings(), list: await each.list({ limit: 1000 }) };
    await each.close();
    return { audits, ...tables };
  }
  const inPlace = await results(openScorebook);
  expect(threads).toBe(0);
  expect(inPlace.audits).toHaveLength(2201);
  expect(inPlace.audits.filter(({ findings }) => findings.length > 0)).toHaveLength(5);
  expect(inPlace.list[0]).toMatchObject({ status: 'unreadable' });
  expect(await results(openBuilt)).toEqual(inPlace);
  expect(threads).toBeGreaterThan(0);
});
