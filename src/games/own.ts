import { examinePlainly } from '../audit/plain.js';
import { officialCommands } from '../commands/fields.js';
import { typeOf, type Role } from '../commands/rulebook.js';
import type { Command, Pace } from '../domain/decider.js';
import type { Officiated } from '../domain/officials.js';
import { changesPlainly } from '../projections/changes.js';
import type { GameDefinition } from './definition.js';
import type { Game } from './game.js';
import { guard, membersOf } from './guard.js';
import { projectionOf, versionsOf } from './read-side.js';
import { plainSeries } from './series/plain.js';

/**
 * Completes a program's definition with what the built-in games write for themselves: disputes, abandoning, roles, an
 * audit and series. It gives a game for each version of the rules, the newest first.
 */
export function ownVersions(definition: GameDefinition): Game[] {
  return versionsOf(definition).map(([version, rules]) => {
    const pace = rules.pace ?? definition.pace;
    const schemas = [...(rules.schemas ?? definition.schemas), ...officialCommands];
    const projection = projectionOf(definition, version, guard(definition, rules, pace));
    function roleFor(type: string): Role {
      if (type === definition.opener) return 'guest';
      return type === pace?.tick.type ? 'clock' : 'host';
    }
    return {
      ...projection,
      schemas,
      roles: Object.fromEntries(schemas.map(typeOf).map(type => [type, [roleFor(type)]])),
      pace: pace && untilAbandoned(pace),
      members: definition.members && (state => membersOf(definition, (state as Officiated).game)),
      examine: examinePlainly(projection.decider, projection),
      changes: changesPlainly,
      series: plainSeries,
    };
  });
}

function untilAbandoned(pace: Pace<unknown, Command>): Pace<Officiated, Command> {
  // Before its first event a game has no pace, whatever its rules make of their initial state.
  const goesOn = ({ opening, abandoned }: Officiated): boolean => opening !== undefined && !abandoned;
  return {
    tick: pace.tick,
    due: state => (goesOn(state) ? pace.due(state.game) : undefined),
    followUp: state => (goesOn(state) ? pace.followUp?.(state.game) : undefined),
  };
}
