import { expect, test } from 'vitest';
import { auditFile } from '../../src/index.js';
import { file, marks } from '../formats/sheet/samples.js';

const header = 'bowler,marks,total';

test('each row is passed, failed or skipped, under its line', async () => {
  const rows = [`Ann,${marks},167`, `Bob,${marks},176`, 'Cy,X 7/ 56,', 'Di,,150', `Ed,${marks},`, 'Total,,493'];
  const { ok, games, skipped } = await auditFile(file(header, ...rows));

  expect(ok).toBe(false);
  expect(games.map(({ line, checks, scores }) => [line, checks, scores])).toEqual([
    [2, { rules: 'passed', score: 'passed' }, { Ann: 167 }],
    [3, { rules: 'passed', score: 'failed' }, { Bob: 167 }],
    [4, { rules: 'failed' }, {}],
    [6, { rules: 'passed' }, { Ed: 167 }],
  ]);
  expect(games.flatMap(({ findings }) => findings)).toMatchObject([
    { check: 'score', name: 'Bob', recorded: 176, computed: 167 },
    { check: 'rules', name: 'Cy', frame: 3 },
  ]);
  expect(games[1]?.findings[0]).not.toHaveProperty('revision');
  expect(skipped.map(({ line }) => line)).toEqual([5, 7]);
});

test.each([
  ['a total that no game reaches', 'Ann,,301', /301/],
  ['a name that is too long', `${'n'.repeat(65)},${marks},167`, /at most 64 characters/],
  ['a name that would drive a terminal', `\u001b[2J,${marks},167`, /control characters/],
])('%s is a finding, as it would be refused by an import', async (_, row, message) => {
  const { games } = await auditFile(file(header, row));
  expect(games).toMatchObject([{ findings: [{ check: 'rules', message: expect.stringMatching(message) }] }]);
  expect(JSON.stringify(games)).not.toContain('\\u001b');
});

test('a claim is checked against the rows of that name', async () => {
  const { games } = await auditFile(file(header, `Ann,${marks},`, `Bob,${marks},`), { claims: { Bob: 170 } });
  expect(games.map(({ findings }) => findings)).toMatchObject([[], [{ recorded: 170, computed: 167 }]]);
});

test.each([
  ['league-night.csv', 15, [9]],
  ['ball-by-ball.csv', 3, []],
  ['practice.txt', 3, []],
])('the example %s has %i games, with wrong totals on lines %j', async (name, count, lines) => {
  const { games, skipped } = await auditFile(`examples/${name}`);
  expect(games).toHaveLength(count);
  expect(games.filter(({ checks }) => checks.score !== 'passed').map(({ line }) => line)).toEqual(lines);
  expect([...skipped, ...games.flatMap(({ warnings }) => warnings)]).toEqual([]);
});
