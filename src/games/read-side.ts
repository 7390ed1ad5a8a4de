import type { Command, Decider, Event } from '../domain/decider.js';
import { isOfficial, officialEvents, officiate, type Officiated } from '../domain/officials.js';
import { bowlingProjections } from '../projections/bowling/projection.js';
import { describeOfficial } from '../projections/official-sentences.js';
import { describePlainly, viewPlainly } from '../projections/plain.js';
import type { Projection } from '../projections/projection.js';
import { tetrisProjections } from '../projections/tetris/projection.js';
import type { GameDefinition, Rules } from './definition.js';

type ReadSide = Pick<GameDefinition, 'kind' | 'opener' | 'events' | 'rules' | 'view' | 'describe'>;

/** What replays Scorebook's own games and these, without the schemas and audits that a browser has no use for. */
export function projectionsWith(definitions: readonly ReadSide[] = []): Projection[] {
  const own = definitions.flatMap(definition =>
    versionsOf(definition).map(([version, rules]) => projectionOf(definition, version, rules)),
  );
  return [...bowlingProjections, ...tetrisProjections, ...own];
}

/** The newest first. */
export function versionsOf({ rules }: ReadSide): [version: number, rules: Rules][] {
  return Object.entries(rules)
    .map(([version, each]): [number, Rules] => [Number(version), each])
    .sort(([a], [b]) => b - a);
}

/** Wraps one version of a program's rules in disputes and abandoning, and adds the fields that every view has. */
export function projectionOf(
  definition: ReadSide,
  rulesVersion: number,
  rules: Rules,
): Projection & { readonly decider: Decider<unknown, Command, Event> } {
  const { kind, opener, events } = definition;
  const decider = officiate(rules);
  return {
    category: 'game',
    kind,
    opener,
    rulesVersion,
    versionAdvice: `Add that version to the definition of ${kind}`,
    eventTypes: [...events, ...Object.keys(officialEvents)],
    decider,
    view: (state: Officiated, position) => ({
      ...definition.view?.(state.game, position),
      ...viewPlainly(kind, decider, state, position),
    }),
    describe(event, before: Officiated) {
      if (isOfficial(event)) return describeOfficial(event);
      return definition.describe?.(event, before.game) ?? describePlainly(event);
    },
  };
}
