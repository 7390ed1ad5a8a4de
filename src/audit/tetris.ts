import type { Recorded } from '../domain/history.js';
import type { TetrisEvent } from '../domain/tetris/events.js';
import { evolve } from '../domain/tetris/evolve.js';
import { unhosted, type Match } from '../domain/tetris/match.js';
import { count } from '../projections/count.js';
import { describeAward } from '../projections/tetris/sentences.js';
import type { Examiner, Finding, LedgerEntry } from './report.js';
import { rulingsIn } from './tetris-rulings.js';
import { fairnessNotes } from './tetris-fairness.js';

export const tetrisExaminer: Examiner<TetrisEvent> = {
  examine(events, claims) {
    const ledger = ledgerOf(events);
    const findings = [...claims].flatMap(([name, claimed]) => checkClaim(ledger, name, claimed));
    return {
      findings,
      ledger,
      corrections: rulingsIn(events),
      warnings: fairnessNotes(events, events.reduce(evolve, unhosted)),
    };
  },
};

function ledgerOf(events: readonly Recorded<TetrisEvent>[]): LedgerEntry[] {
  const ledger: LedgerEntry[] = [];
  const totals = new Map<string, number>();
  const hosted = events[0] ? evolve(unhosted, events[0]) : unhosted;
  for (const event of events) {
    if (event.type !== 'LinesCleared' && event.type !== 'SpinScored' && event.type !== 'StoneDropped') continue;
    const { player: name, points } = event.data;
    if (points === 0) continue;
    const total = (totals.get(name) ?? 0) + points;
    totals.set(name, total);
    ledger.push({ name, text: reasonsFor(event, hosted), points, total, revision: event.revision });
  }
  return ledger;
}

function reasonsFor(event: Extract<TetrisEvent, { data: { points: number } }>, match: Match): string {
  if (event.type === 'StoneDropped') {
    const { drop, rows, points } = event.data;
    return `${drop} drop, ${count(rows, 'row')} x ${points / rows}`;
  }
  return describeAward(event.data, event.type === 'LinesCleared' ? event.data.rows.length : 0, match);
}

function checkClaim(ledger: readonly LedgerEntry[], name: string, claimed: number): Finding[] {
  const awards = ledger.filter(entry => entry.name === name);
  const computed = awards.at(-1)?.total ?? 0;
  if (claimed === computed) return [];

  const message = `The score claimed for ${name} is ${claimed}, but the awards give ${computed}.`;
  const finding = { check: 'score', name, message, recorded: claimed, computed } as const;
  const passing = awards.findIndex(entry => entry.total > claimed);
  const next = awards[passing];
  const reached = awards[passing - 1];
  if (!next) return [{ ...finding, explanations: [`The score never reached ${claimed}.`] }];

  const award = `${count(next.points, 'point')} at revision ${next.revision} (${next.text})`;
  if (reached?.total === claimed) {
    const explanation = `The score was ${claimed} at revision ${reached.revision}, before ${award}.`;
    return [{ ...finding, revision: reached.revision, explanations: [explanation] }];
  }
  const from = reached?.total ?? 0;
  const explanation =
    from === claimed
      ? `The score was 0 until the first award, ${award}.`
      : `The score was never ${claimed}: it went from ${from} to ${next.total} with ${award}.`;
  return [{ ...finding, explanations: [explanation] }];
}
