import { expect, test } from 'vitest';
import { openTerminal, spawnScorebook } from '../cli/terminal.js';
import { referencePath } from './data.js';

const wrongTotals = [71, 91, 136, 159, 166, 170, 186];
const impossible = [81, 82, 204];

test("a real club's sheet goes in, and its wrong scores come out", async () => {
  const sheet = referencePath('bowling/club-sheet.csv');
  const { data, json } = openTerminal();
  const scorebook = (...args: string[]) => spawnScorebook(data, ...args).ended;

  const audit = await scorebook('audit', sheet);
  const linesFailing = (check: string) =>
    [...audit.out.matchAll(new RegExp(`^Line (\\d+)\\n  ${check}`, 'gm'))].map(([, line]) => Number(line));
  expect([audit.code, linesFailing('score'), linesFailing('rules')]).toEqual([1, wrongTotals, impossible]);
  expect(audit.out).toContain('235 games checked: 225 passed, 10 with findings. 10 rows skipped.');

  const imported = await scorebook('import', sheet, '--json');
  const rows: { outcome: string; line: number; game?: string }[] = JSON.parse(imported.out).games;
  expect([imported.code, rows.filter(row => row.outcome !== 'added').map(row => row.line)]).toEqual([1, impossible]);

  const listed: { game: string }[] = JSON.parse((await scorebook('list', '--json')).out);
  expect(listed).toHaveLength(242);
  for (const { game } of listed) expect(await json('replay', game)).toMatchObject({ game, status: 'over' });

  const all = await scorebook('audit', '--all', '--json');
  const audits: { game: string; findings: unknown[] }[] = JSON.parse(all.out).games;
  const found = audits.flatMap(({ game, findings }) => findings.map(() => rows.find(row => row.game === game)?.line));
  expect([all.code, found.toSorted((a = 0, b = 0) => a - b)]).toEqual([1, wrongTotals]);
});
