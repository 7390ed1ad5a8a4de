import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openBook } from './books.js';

const path = 'test/golden/tetris-connections/match.jsonl';

test('a match with a stall, a restart and a drop passes its audit, and keeps its bytes', async () => {
  const book = await openBook();
  await book.import(path);
  expect(await book.view('match')).toMatchObject({ status: 'over', place: 'Main stage', winners: ['Ann'] });
  const { ok, games } = await book.audit('match');
  expect(ok).toBe(true);
  expect(games[0]!.warnings.filter(note => note.includes('connection'))).toMatchInlineSnapshot(`
    [
      "Ben's connection stalled at revision 26, for 1.5 seconds. 1 stone locked meanwhile: stone 1.",
      "Ben's connection was lost with the server at revision 32, for 94.1 seconds, until the match ended. 3 stones locked meanwhile: stones 2 to 4.",
      "Ann's connection was lost with the server at revision 31, for 60.3 seconds. 1 stone locked meanwhile: stone 3.",
      "Ann's connection dropped at revision 45, for 0.6 seconds, until the match ended. 1 stone locked meanwhile: stone 5.",
    ]
  `);
  expect(await book.export('match')).toBe(readFileSync(path, 'utf8'));
});
