import { map, pipe, type OperatorFunction } from 'rxjs';
import { bowlingSchemas } from './commands/bowling.js';
import { parseCommand } from './commands/parse.js';
import type { StartBowling } from './domain/bowling/commands.js';
import type { Recorded } from './domain/history.js';
import { ScorebookError } from './errors/scorebook-error.js';
import { parseMarks } from './files/marks.js';
import type { GameDefinition } from './games/definition.js';
import type { Kind, View } from './games/kinds.js';
import { projectionsWith } from './games/read-side.js';
import { scoreLine } from './games/unstored-line.js';
import { project, viewOf } from './projections/project.js';

export { z } from 'zod';
export { name as nameSchema, names as namesSchema } from './commands/fields.js';
export { refuse } from './domain/decider.js';
export type { Decision, DecisionContext } from './domain/decider.js';
export { defineGame } from './games/definition.js';
export type { GameDefinition, Rules } from './games/definition.js';
export { defineProjection } from './games/define-projection.js';
export type { ProjectionDefinition } from './projections/engine/definition.js';
export { ScorebookError };

/** One bowler's marks, such as `X 7/ 9-`, as a scoreboard. It is of no stored game, so its id and times are empty. */
export function scoreMarks(marks: string, houseRules: Pick<StartBowling, 'scoring' | 'noTap'> = {}): View<'bowling'> {
  const start = parseCommand({ schemas: bowlingSchemas }, { ...houseRules, type: 'StartBowling', bowlers: ['Bowler'] });
  return scoreLine(start as StartBowling, rules => parseMarks(marks, rules));
}

/** An RxJS operator that turns one game's events, from revision 0, into the view at every revision. */
export function toViews<G extends GameDefinition = never>({
  games,
}: { readonly games?: readonly G[] | undefined } = {}): OperatorFunction<Recorded, View<Kind | G>> {
  return pipe(
    map((event, index) => {
      if (event.revision === index) return event;
      const message = `toViews takes one game's events in order from revision 0, but got revision ${event.revision} in place of ${index}.`;
      throw new ScorebookError('history.out-of-order', message);
    }),
    project(projectionsWith(games)),
    map(snapshot => structuredClone(viewOf(snapshot)) as View<Kind | G>),
  );
}
