import { emptyHead, playedTime } from '../commands/head.js';
import { tetrisRules } from '../commands/tetris.js';
import type { Recorded } from '../domain/history.js';
import type { TetrisEvent } from '../domain/tetris/events.js';
import { matchProjection } from '../projections/match.js';
import type { Finding } from './report.js';

/**
 * Deciding again takes each command's played time on trust, so it cannot see a match that was played in slow motion.
 * Played time must keep up with the wall clock, except where it resumes from a deadline that nobody kept.
 */
export function checkPace(events: readonly Recorded<TetrisEvent>[]): Finding[] {
  const unhosted = emptyHead('', { ...tetrisRules, ...matchProjection });
  let state = matchProjection.initial;
  let last = { at: 0, time: 0 };

  for (const event of events) {
    const { command, revision } = event;
    if (command) {
      const at = Date.parse(event.at);
      const recorded = command.time ?? 0;
      const computed = playedTime({ ...unhosted, ...last, state }, at);
      if (recorded !== computed) {
        const message = `Revision ${revision} is at played time ${recorded} ms, but the match clock gives ${computed} ms.`;
        return [{ check: 'rules', message, revision, recorded, computed, explanations: [] }];
      }
      last = { at, time: recorded };
    }
    state = matchProjection.evolve(state, event);
  }
  return [];
}
