import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bowled, Lane, refusalOf } from '../domain/bowling/lane.js';
import { referenceJson, referencePath } from './data.js';

const { cases } = referenceJson('bowling/exercism-cases.json');
const marked = readFileSync(referencePath('bowling/marked-games.tsv'), 'utf8').trimEnd().split('\n');

test('all the cases are here', () => {
  expect([cases.length, marked.length]).toEqual([31, 18]);
});

test.each(cases)('Exercism: $description', ({ property, input, expected }) => {
  const lane = new Lane().roll(...input.previousRolls);
  if (property === 'roll') expect(refusalOf(() => lane.roll(input.roll)).code).toMatch(/^bowling\./);
  else if (expected.error) expect(lane.first.gameOver).toBe(false);
  else expect(lane.first).toMatchObject({ gameOver: true, score: expected });
});

test.each(marked.map(line => line.split('\t')))('%s scores %s', (marks, total) => {
  expect(bowled(marks).first).toMatchObject({ gameOver: true, score: Number(total) });
});
