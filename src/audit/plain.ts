import type { Command, Decider, Event } from '../domain/decider.js';
import type { Projection } from '../projections/projection.js';
import type { Examiner, Finding, LedgerEntry } from './report.js';

/** Examines any game from its scores alone: every event that changes one is a step in the ledger. */
export function examinePlainly(decider: Decider<unknown, Command, Event>, projection: Projection): Examiner['examine'] {
  return (events, claims) => {
    const ledger: LedgerEntry[] = [];
    let state = decider.initial;
    let scores = decider.scores(state);
    for (const event of events) {
      const before = state;
      const had = scores;
      state = decider.evolve(before, event);
      scores = decider.scores(state);
      for (const [name, total] of scores) {
        const points = total - (had.get(name) ?? 0);
        if (points === 0) continue;
        ledger.push({ name, text: projection.describe(event, before), points, total, revision: event.revision });
      }
    }
    const findings = [...claims].flatMap(([name, claimed]) => checkClaim(ledger, name, claimed, scores.get(name) ?? 0));
    return { findings, ledger, corrections: [] };
  };
}

function checkClaim(ledger: readonly LedgerEntry[], name: string, recorded: number, computed: number): Finding[] {
  if (recorded === computed) return [];
  const message = `The score claimed for ${name} is ${recorded}, but the rules give ${computed}.`;
  const revision = ledger.findLast(entry => entry.name === name && entry.total === recorded)?.revision;
  const explanation =
    revision === undefined ? `No event made it ${recorded}.` : `The score was ${recorded} at revision ${revision}.`;
  return [{ check: 'score', name, message, recorded, computed, revision, explanations: [explanation] }];
}
