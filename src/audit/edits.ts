// Tells the faults that the chain and the rules found as a player would: who, which ball or stone, and what it does.
import type { Recorded } from '../domain/history.js';
import { canonical, sha256 } from '../history/chain.js';
import { sameJson } from '../io/json.js';
import { brief } from './difference.js';
import type { ChainFault } from './integrity.js';
import type { Finding, Scores } from './report.js';
import { fieldOf, figures, patched, restore, type Patch, type Patience } from './restoring.js';
import type { RulesFault } from './rules.js';
import { movesInWords, opening, placeOf, quoted, scoresAfter, scoresAsWritten, scoresInWords } from './wording.js';
import type { Described } from './wording.js';

/** A history as it reads, beside what the rules make of it. */
export interface Reading {
  readonly type: Described;
  /** The events of its whole commands, from revision 0. */
  readonly recorded: readonly Recorded[];
  /** The events that the rules give for those commands, as far as they can follow. */
  readonly decided: readonly Recorded[];
  readonly patience: Patience;
}

/** The part of a finding that a player reads. */
export type Telling = Pick<Finding, 'message' | 'name' | 'frame' | 'ball' | 'stone'>;

const mostEdits = 5;
const unknowable = 'What it was before cannot be told from this history. An earlier copy would show it.';

export function tellFaults(
  reading: Reading | undefined,
  chain: ChainFault | undefined,
  rules: RulesFault | undefined,
): Finding[] {
  const findings: Finding[] = [];
  const edits = reading && chain?.how === 'changed' ? editsIn(reading, chain.revision) : undefined;
  if (chain) {
    const { revision, detail } = chain;
    const told = edits?.telling ?? tellChainFault(reading, chain);
    findings.push({ check: 'integrity', ...told, detail, revision, explanations: [] });
  }
  if (rules && reading) {
    const { refusal: _, ...facts } = rules;
    const told = edits?.explains(rules.revision) ? asConsequence(edits.telling, rules) : tellRulesFault(reading, rules);
    findings.push({ check: 'rules', ...told, ...facts, explanations: [] });
  }
  return findings;
}

/** What a patch undoes. */
export function tellEdits({ type, recorded, decided }: Reading, patch: Patch): Telling {
  const before = patched(recorded, patch);
  // An edited ball may stop the rules short of the next edit, and any balls are safe to fold.
  const earlier = type.kind === 'bowling' && decided.length < recorded.length ? before : decided;
  const revisions = [...patch.keys()].sort((a, b) => a - b);
  const edited = revisions.filter(revision => !sameEvent(before[revision], recorded[revision]));
  const changes = (edited.length > 0 ? edited : revisions.slice(0, 1)).slice(0, mostEdits).flatMap(revision => {
    const [was, now] = [before[revision], recorded[revision]];
    return was && now ? [tellEdit(type, earlier.slice(0, revision), was, now)] : [];
  });
  const [was, now] = [scoresAsWritten(type, before), scoresAsWritten(type, recorded)];
  const message = `${changes.map(each => each.message).join('. ')}${effectOf(was, now)}`;
  return { ...changes[0], message };
}

function tellEdit(type: Described, earlier: readonly Recorded[], was: Recorded, now: Recorded): Telling {
  const { words, ...place } = placeOf(type, earlier, was);
  const where = opening({ ...place, words });
  if (sameEvent(was, now)) return { ...place, message: `${where} reads as it did, but its command was changed` };
  const field = figures.get(was.type)?.field ?? '';
  const [from, to] = [fieldOf(was.data, field), fieldOf(now.data, field)];
  if (place.name !== undefined && from !== undefined && sameEvent({ ...was, data: { ...was.data, [field]: to } }, now))
    return { ...place, message: `${where} was ${brief(from)} and is now ${to === undefined ? 'blank' : brief(to)}` };
  const [old, present] = [was, now].map(event => quoted(type, earlier, event));
  if (old === present) return { ...place, message: `${where} was changed in a detail of ${old}` };
  return { ...place, message: `${where}${place.name === undefined ? '' : ` read ${old} and`} now reads ${present}` };
}

function effectOf(was: Scores | undefined, now: Scores | undefined): string {
  if (!was || !now || Object.keys(was).length === 0) return '.';
  const moves = movesInWords(was, now);
  return moves ? `: ${moves}.` : '. That changes no score.';
}

/** Restores the lines that fail their hashes, from the first on, for as long as trying finds what they were. */
function editsIn(
  reading: Reading,
  first: number,
): { telling: Telling; explains: (revision: number) => boolean } | undefined {
  const { recorded, decided, patience } = reading;
  const all = new Map<number, Recorded>();
  let [events, next, found] = [recorded, first, 0];
  while (next >= 0 && next < events.length && found < mostEdits) {
    const { from, to } = commandAround(events, next);
    // If only an event was edited, the command that is recorded with it still gives what it was.
    const fromRules = new Map(
      decided
        .slice(from, to + 1)
        .flatMap((event, index) => (event === recorded[from + index] ? [] : [[from + index, event] as const])),
    );
    const patch = restore(events, { revision: to, hash: events[to]?.hash ?? '' }, patience, fromRules);
    if (!patch) break;
    for (const [revision, event] of patch) all.set(revision, event);
    [events, found] = [patched(events, patch), found + 1];
    next = firstUnsealed(events, to + 1);
  }
  if (found === 0) return undefined;
  const [start, end] = [commandAround(recorded, Math.min(...all.keys())).from, next < 0 ? Infinity : next];
  return { telling: tellEdits(reading, all), explains: revision => revision >= start && revision < end };
}

function firstUnsealed(events: readonly Recorded[], from: number): number {
  return events.findIndex(
    (event, revision) =>
      revision >= from &&
      sha256((events[revision - 1]?.hash ?? '') + canonical({ ...event, hash: undefined })) !== event.hash,
  );
}

function commandAround(events: readonly Recorded[], revision: number): { from: number; to: number } {
  let [from, to] = [revision, revision];
  while (from > 0 && !events[from]?.command) from -= 1;
  while (events[to + 1] && !events[to + 1]?.command) to += 1;
  return { from, to };
}

function tellChainFault(reading: Reading | undefined, { how, revision }: ChainFault): Telling {
  const faults = {
    changed: 'was changed after it was recorded',
    gap: 'is missing or out of order',
    garbled: 'is damaged',
  };
  const earlier = reading?.decided.slice(0, revision) ?? [];
  const last = earlier.at(-1);
  if (!reading || !last) return { message: `The start of this history, which says who takes part, ${faults[how]}.` };

  const { type, recorded } = reading;
  const event = recorded[revision];
  if (how === 'changed' && event) {
    const { words, ...place } = placeOf(type, earlier, event);
    const reads = place.name === undefined ? '' : `, and now reads ${quoted(type, earlier, event)}`;
    return { ...place, message: `${opening({ ...place, words })} ${faults.changed}${reads}. ${unknowable}` };
  }
  const { words, ...place } = placeOf(type, earlier.slice(0, -1), last);
  const scores = scoresInWords(scoresAfter(type, earlier));
  const standing = scores && ` Up to there ${scores}.`;
  return {
    ...place,
    message: `${opening({ ...place, words })} is the last that can be believed: what follows it ${faults[how]}.${standing}`,
  };
}

/** One edit often makes the next ball impossible. The blame stays with the edit. */
function asConsequence({ message: _, ...place }: Telling, { refusal }: RulesFault): Telling {
  const why = refusal === undefined ? 'its commands give other events than it records' : refusal;
  return { ...place, message: `With that change, the history also breaks the rules: ${why}.` };
}

function tellRulesFault({ type, recorded, decided }: Reading, { revision, refusal }: RulesFault): Telling {
  const earlier = decided.slice(0, revision);
  const [event, right] = [recorded[revision], decided[revision]];
  if (!event) return { message: 'This history breaks the rules.' };
  const { words, ...place } = placeOf(type, earlier, refusal === undefined && right ? right : event);
  const where = opening({ ...place, words });
  if (refusal !== undefined) {
    const scores = scoresInWords(scoresAfter(type, earlier));
    const doubt = (place.ball ?? 1) > 1 ? ' Either this ball or one before it in the frame is wrong.' : '';
    const standing = scores && ` Up to there ${scores}.`;
    return { ...place, message: `${where} cannot have happened as it is recorded: ${refusal}.${doubt}${standing}` };
  }

  const [says, gives] = [quoted(type, earlier, event), right && quoted(type, earlier, right)];
  const contrast =
    gives && gives !== says ? `reads ${says}, but the rules give ${gives}` : 'is not what the rules give';
  const [due, claimed] = [scoresAfter(type, decided), new Map(Object.entries(scoresAsWritten(type, recorded) ?? {}))];
  const effects = Object.entries(decided.length === recorded.length ? due : {})
    .filter(([name, score]) => (claimed.get(name) ?? score) !== score)
    .map(([name, score]) => ` As recorded ${name} has ${claimed.get(name)}, and by the rules ${score}.`);
  return { ...place, message: `${where} ${contrast}.${effects.join('')}` };
}

function sameEvent(one: Recorded | undefined, other: Recorded | undefined): boolean {
  return one?.type === other?.type && sameJson(one?.data, other?.data);
}
