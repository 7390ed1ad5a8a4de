import type { BowlingState } from '../domain/bowling/state.js';
import type { Command } from '../domain/decider.js';
import { isOneName } from '../domain/names.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import type { AggregateState } from './aggregate.js';

const naming = new Set(['StartBowling', 'AdmitBowler', 'ReplaceBowler', 'AmendGame']);

/**
 * Refuses a bowler's new name that differs from another's only in letter case, or not to the eye. This is not one of
 * the rules, so a stored game with Ann and ann still passes its audit.
 */
export function requireDistinctBowlers(before: AggregateState, after: AggregateState, { type }: Command): void {
  if (after.rulebook.kind !== 'bowling' || !naming.has(type)) return;
  const [known, names] = [namesIn(before), namesIn(after)];
  for (const name of names.filter(each => !known.includes(each))) {
    const other = names.find(each => each !== name && isOneName(each, name));
    if (other === undefined) continue;
    throw new ScorebookError(
      'bowling.duplicate-name',
      `${name} and ${other} are one name. Give each bowler a different one.`,
    );
  }
}

function namesIn({ state }: AggregateState): string[] {
  return (state as BowlingState).lines.map(({ name }) => name);
}
