import { expect, test } from 'vitest';
import { garble } from '../backup/stores.js';
import { openBook } from '../books.js';
import { openTerminal } from '../cli/terminal.js';
import { season } from './season.js';

/** A league in a data folder, in which Ann's 171 was made 300 after the list of games had been built. */
async function edited() {
  const terminal = openTerminal();
  const book = await openBook({ data: terminal.data });
  const { id } = await season(book);
  await book.list();
  await book.close();
  garble(terminal.data, id, 1, `replace(line, '"total":171', '"total":300')`);
  return { ...terminal, id };
}

test('a score that was edited in the database is never shown, nor signed', async () => {
  const { scorebook, id } = await edited();
  for (const call of [
    ['league', 'show', 'Thursday'],
    ['replay', id],
    ['log', id],
    ['receipt', id],
  ]) {
    const { code, out, err } = await scorebook(...call);
    expect([call, code, out, err]).toEqual([call, 1, '', expect.stringContaining(`${id} is damaged at revision 1`)]);
  }
  expect((await scorebook('league', 'audit', 'Thursday')).out).toContain("Ann's total was 171 and is now 300");
});

test('the list marks its game, though it was listed before the edit, and so does a list that is built anew', async () => {
  const { scorebook, json, id } = await edited();
  const marked = { game: id, status: 'unreadable', players: [], problem: expect.stringContaining('is damaged') };
  expect((await json('list'))[0]).toMatchObject(marked);
  expect((await json('standings')).unreadable).toEqual([id]);
  expect((await scorebook('rebuild')).code).toBe(0);
  expect((await json('standings')).unreadable).toEqual([id]);
});
