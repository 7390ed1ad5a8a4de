import { authorOf, type Recorded, type RecordedCommand } from '../domain/history.js';
import type { TetrisEvent } from '../domain/tetris/events.js';
import { evolve } from '../domain/tetris/evolve.js';
import { unhosted, type Match } from '../domain/tetris/match.js';
import { leaders } from '../domain/tetris/ranking.js';
import type { Correction } from './report.js';

/** Each ruling, as a change of the round's winner or the set's. */
export function rulingsIn(events: readonly Recorded<TetrisEvent>[]): Correction[] {
  const rulings: Correction[] = [];
  const last = events.findLastIndex(({ type }) => type === 'MatchAwarded');
  let match = unhosted;
  let command: RecordedCommand | undefined;
  for (const event of events.slice(0, last + 1)) {
    command = event.command ?? command;
    if (event.type === 'MatchAwarded') {
      const { player, set, by, reason } = event.data;
      const was = set ? (match.rulings.set?.player ?? 'the result of play') : resultOf(match);
      const change = { name: '', what: set ? 'winner of the set' : 'winner', frame: 0, was, now: player };
      const origin = { by, reason, at: event.at, revision: event.revision, ...(command && authorOf(command)) };
      rulings.push({ ...change, ...origin, totalBefore: 0, totalAfter: 0 });
    }
    match = evolve(match, event);
  }
  return rulings;
}

function resultOf(match: Match): string {
  if (match.status !== 'over') return 'undecided';
  return match.players.length > 1 || match.rulings.round ? leaders(match).join(' and ') : 'nobody';
}
