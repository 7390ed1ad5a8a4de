import type { BowlingCommand, StartBowling } from '../domain/bowling/commands.js';
import { bowling } from '../domain/bowling/decider.js';
import type { Frames } from '../domain/bowling/frame.js';
import { commandsFor } from '../domain/bowling/line.js';
import type { HouseRules } from '../domain/bowling/settings.js';
import { isRefusal } from '../domain/decider.js';
import { refused } from '../errors/scorebook-error.js';
import { viewScoreboard } from '../projections/bowling/scoreboard.js';
import type { BowlingView } from '../projections/bowling/view.js';

/** A game of one bowler as a scoreboard, by the rules alone. It is not stored, so its id is empty. */
export function scoreLine(start: StartBowling, framesUnder: (rules: HouseRules) => Frames, at = ''): BowlingView {
  let state = bowling.initial;
  let revision = -1;
  const play = (command: BowlingCommand): void => {
    const decision = bowling.decide(state, command);
    if (isRefusal(decision)) throw refused(decision);
    state = decision.reduce(bowling.evolve, state);
    revision += decision.length;
  };
  play(start);
  for (const { name } of state.lines) commandsFor(name, framesUnder(state.settings), state.settings).forEach(play);
  return viewScoreboard(state, { game: '', revision, createdAt: at, at });
}
