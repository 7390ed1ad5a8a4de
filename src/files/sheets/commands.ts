import { bowlingSchemas } from '../../commands/bowling.js';
import { parseCommand } from '../../commands/parse.js';
import type { BowlingCommand } from '../../domain/bowling/commands.js';
import { bowling } from '../../domain/bowling/decider.js';
import type { BowlingEvent } from '../../domain/bowling/events.js';
import { commandsFor } from '../../domain/bowling/line.js';
import { settingsFrom } from '../../domain/bowling/settings.js';
import type { BowlingState } from '../../domain/bowling/state.js';
import { isRefusal } from '../../domain/decider.js';
import { refused } from '../../errors/scorebook-error.js';
import type { SheetGame } from './reading/game.js';
import { bySheet } from './stored-line.js';

/** The commands that record a row as a game of its own. */
export function commandsOf({ bowler, settings, frames, written, status }: SheetGame): BowlingCommand[] {
  const commands: BowlingCommand[] = [
    { type: 'StartBowling', bowlers: [bowler], ...settings },
    ...commandsFor(bowler.name, frames, settingsFrom(settings)),
  ];
  if (status === 'withdrawn')
    commands.push({ type: 'WithdrawBowler', bowler: bowler.name, ...bySheet, reason: 'The score sheet says so.' });
  if (written) commands.push({ type: 'RecordTotal', bowler: bowler.name, ...written });
  if (status === 'abandoned') commands.push({ type: 'AbandonGame', reason: 'The score sheet marks it as abandoned.' });
  return commands;
}

/** Decides commands with no store, for an audit or a dry run. A refusal is thrown. */
export function play(
  commands: readonly BowlingCommand[],
  state = bowling.initial,
): { state: BowlingState; events: BowlingEvent[] } {
  const events: BowlingEvent[] = [];
  for (const command of commands) {
    const decision = bowling.decide(state, parseCommand({ schemas: bowlingSchemas }, command) as BowlingCommand);
    if (isRefusal(decision)) throw refused(decision);
    state = decision.reduce(bowling.evolve, state);
    events.push(...decision);
  }
  return { state, events };
}
