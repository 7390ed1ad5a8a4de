import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exportOf, openBook } from './books.js';
import { roll } from './server/serving.js';

const expected = JSON.parse(readFileSync('test/golden/backup-1/expected.json', 'utf8'));

test('a backup of the first format restores its histories, key, grants and checkpoint, and names its damage', async () => {
  const { game, tokens } = expected;
  const book = await openBook();
  expect(await book.restore('test/golden/backup-1/club.backup')).toMatchObject(expected.report);
  expect(
    createHash('sha256')
      .update(await exportOf(book))
      .digest('hex'),
  ).toBe(expected.exportHash);
  expect(await book.publicKey()).toBe(expected.key);
  expect(await book.subscriptions()).toMatchObject([{ name: 'pins', behind: 2 }]);

  await expect(book.send(game, roll(1), { token: tokens.revoked })).rejects.toThrow('revoked');
  for (const token of [tokens.host, tokens.desk]) await book.send(game, roll(1), { token });
  await book.leagues.send('Thursday', { type: 'EnterTeam', team: 'Wrens' }, { token: tokens.secretary });
});
