import { defineGame, z } from '../../src/rules.js';

/** The least that is made of games: it holds whatever ids it is given. */
export const folder = defineGame({
  kind: 'folder',
  opener: 'OpenFolder',
  schemas: [
    z.strictObject({ type: z.literal('OpenFolder'), games: z.array(z.string()) }),
    z.strictObject({ type: z.literal('FileGames'), games: z.array(z.string()) }),
  ],
  events: ['GamesFiled'],
  rules: {
    1: {
      initial: [] as string[],
      decide: (_, { games }) => [{ type: 'GamesFiled', data: { games } }],
      evolve: (state, { data }) => [...state, ...(data.games as string[])],
      scores: state => new Map([['Games', state.length]]),
      status: () => 'playing',
    },
  },
  members: state => state,
});

export async function openFolder(book, ...games: string[]): Promise<string> {
  return (await book.create({ type: 'OpenFolder', games })).game;
}
