import type { Entrant, StartBowling } from '../../domain/bowling/commands.js';
import { isUnattended } from '../../domain/bowling/line.js';
import type { BowlingState } from '../../domain/bowling/state.js';
import { bowlingRound } from '../../projections/bowling/round.js';
import type { BowlingView } from '../../projections/bowling/view.js';
import { createdOn } from '../../projections/game-summary.js';
import { peopleOn } from '../../projections/series/amended-names.js';
import type { SeriesRules } from './rules.js';

export const bowlingSeries: SeriesRules<BowlingView, BowlingState> = {
  rankedBy: 'totalWithHandicap',
  round: bowlingRound,
  people: ({ lines }) => peopleOn(lines),
  opener: (view): StartBowling => ({
    type: 'StartBowling',
    bowlers: entrantsOf(view),
    scoring: view.scoring,
    noTap: view.noTap ?? undefined,
    title: view.title ?? undefined,
    league: view.league ?? undefined,
    place: view.place ?? undefined,
    week: view.week ?? undefined,
    set: view.set ?? undefined,
    match: view.match ?? undefined,
    // Stated even where the first game left it open, because the night may pass midnight.
    playedOn: view.playedOn ?? createdOn(view),
    gameNumber: (view.gameNumber ?? 1) + 1,
  }),
};

/** Whoever left keeps a line, as an absent bowler: their team is still a place short, and they may come back. */
function entrantsOf({ bowlers }: BowlingView): Entrant[] {
  // A game of absent bowlers alone would be over as it began.
  const isAnyoneLeft = !bowlers.every(isUnattended);
  return bowlers.map(({ name, handicap, team, teamName, opponent, absent, vacant, withdrawn }) => ({
    name,
    handicap,
    team,
    teamName: teamName ?? undefined,
    opponent: opponent ?? undefined,
    absent: (isAnyoneLeft && (absent || withdrawn)) || undefined,
    vacant: vacant || undefined,
  }));
}
