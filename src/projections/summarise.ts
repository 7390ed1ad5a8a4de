import { z } from 'zod';
import { damagedHistory } from '../history/line.js';
import { summariseBowling } from './bowling/standings.js';
import type { BowlingView } from './bowling/view.js';
import { createdOn, type GameSummary, type Particulars } from './game-summary.js';
import type { PlainView } from './plain.js';
import type { GameView } from './projection.js';
import { summariseMatch } from './tetris/standings.js';
import type { TetrisView } from './tetris/view.js';

// A view is only as sound as its history, and a store that was tampered with may hold anything.
const storable = z.object({
  title: z.string().nullable(),
  league: z.string().nullable(),
  place: z.string().optional(),
  date: z.string(),
  gameNumber: z.number().optional(),
  players: z.array(
    z.object({
      name: z.string(),
      score: z.number(),
      finishedMs: z.number().optional(),
      missing: z.enum(['absent', 'vacant']).optional(),
      sharedWith: z.array(z.string()).optional(),
      team: z.string().optional(),
    }),
  ),
});

export function summarise(view: GameView): Particulars {
  if (view.kind === 'bowling') return summariseBowling(view as BowlingView);
  if (view.kind === 'tetris') return summariseMatch(view as TetrisView);
  const players = Object.entries((view as PlainView).scores).map(([name, score]) => ({ name, score }));
  return { date: createdOn(view), place: null, players };
}

/** A game as a list shows it. */
export function summaryOf(view: GameView): GameSummary & { readonly date: string } {
  const { game, kind, status, revision } = view;
  const { date, place, gameNumber = null, players, winners } = summarise(view);
  const checked = storable.safeParse({
    title: view.title,
    league: view.league,
    ...(place !== null && { place }),
    date,
    ...(gameNumber !== null && { gameNumber }),
    players,
  });
  if (!checked.success) throw damagedHistory(game, revision, checked.error);
  const openDisputes = view.disputes.filter(dispute => dispute.status === 'open').length;
  return { game, kind, status, revision, ...checked.data, ...(winners && { winners }), openDisputes };
}
