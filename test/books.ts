import { onTestFinished } from 'vitest';
import { openScorebook, type Scorebook, type ScorebookOptions } from '../src/index.js';
import { openStore } from '../src/store/open.js';
import { scratchFolder } from './scratch.js';

/** A book that is closed when the current test ends. It is in memory unless told otherwise. */
export async function openBook(options: ScorebookOptions = { store: ':memory:' }) {
  const book = await openScorebook(options);
  onTestFinished(() => book.close());
  return book;
}

/** A book in memory, with its store at hand to tamper with. */
export async function openBookAndStore(options = {}) {
  const store = await openStore({ store: ':memory:', data: '' });
  return { store, book: await openBook({ store, data: scratchFolder(), ...options }) };
}

/** A game in which one bowler, A, has rolled these balls. */
export async function bowl(book: Scorebook, ...balls: number[]) {
  const { game } = await book.create({ type: 'StartBowling', bowlers: ['A'] });
  for (const pins of balls) await book.send(game, { type: 'RollBall', pins });
  return game;
}

/** Every history of a book, as text. */
export const exportOf = async (book: Scorebook) => await book.exportAll();
