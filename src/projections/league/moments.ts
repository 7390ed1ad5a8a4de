import { count } from '../count.js';
import type { Moment } from '../moments.js';
import { isGameStep, type RecordedDeed } from './deeds.js';
import { entryOf } from './entries.js';
import type { GameRecords } from './game-record.js';
import { describeLeague } from './sentences.js';

/** Deeds of one kind are one moment, unless they stop for this long. */
const oneSittingMs = 3 * 3_600_000;

interface Run extends Omit<Moment, 'sentence'> {
  at: string;
  /** Those that it has scores of, in order. */
  readonly weeks: readonly number[];
  readonly deeds: [RecordedDeed, ...RecordedDeed[]];
}

/** A league's timeline, the oldest first: its start, each night's scores, each correction, and the work between. */
export function momentsOf(deeds: readonly RecordedDeed[], games: GameRecords): Moment[] {
  const runs: Run[] = [];
  for (const next of deeds.map(runOf).sort((a, b) => Date.parse(a.at) - Date.parse(b.at))) {
    const last = runs.at(-1);
    // No time tells apart two deeds of one millisecond.
    if (last?.at === next.at && next.kind !== 'setup' && last.kind !== 'correction')
      runs[runs.length - 1] = { ...next, startedAt: last.startedAt };
    else if (last && (last.at === next.at || (runs.length > 1 && continues(last, next)))) {
      last.at = next.at;
      last.deeds.push(...next.deeds);
    } else runs.push(next);
  }
  return runs.map(run => ({ startedAt: run.startedAt, at: run.at, kind: run.kind, sentence: sentenceOf(run, games) }));
}

function runOf(deed: RecordedDeed): Run {
  const times = deed.steps.map(({ at }) => at).sort();
  const weeks = [...new Set([...deed.places.values()].map(({ week }) => week))].sort((a, b) => a - b);
  const kind = deed.matters === 'always' ? 'correction' : weeks.length > 0 ? 'scores' : 'setup';
  return { startedAt: times[0] ?? '', at: times.at(-1) ?? '', kind, weeks, deeds: [deed] };
}

function continues(last: Run, next: Run): boolean {
  if (last.kind === 'correction' || next.kind === 'correction') return false;
  return last.weeks.join() === next.weeks.join() && Date.parse(next.startedAt) - Date.parse(last.at) <= oneSittingMs;
}

function sentenceOf({ kind, weeks, deeds }: Run, games: GameRecords): string {
  if (kind === 'correction') return entryOf(deeds[0], games).sentence;
  if (kind === 'scores' && weeks.length === 1) return `Scores of week ${weeks[0]}.`;
  if (kind === 'scores') return `Scores of ${weeks.length} weeks, from week ${weeks[0]} to week ${weeks.at(-1)}.`;
  const [first, ...others] = deeds.flatMap(({ steps }) => steps.flatMap(step => (isGameStep(step) ? [] : step.event)));
  const rest = others.length > 0 ? ` And ${count(others.length, 'more change')}.` : '';
  return first ? describeLeague(first) + rest : 'A game changes.';
}
