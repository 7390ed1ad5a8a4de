import type { Recorded } from '../domain/history.js';
import { sameJson } from '../io/json.js';
import { count } from '../projections/count.js';
import { brief } from './difference.js';
import { tellEdits, type Reading, type Telling } from './edits.js';
import type { ReceiptClaim } from './receipt-claims.js';
import type { Finding, Scores } from './report.js';
import { patched, restore } from './restoring.js';
import { movesInWords, placeOf, scoresAfter, scoresAsWritten, scoresInWords } from './wording.js';

export interface ReceiptCheck {
  readonly findings: readonly Finding[];
  /** The claims that the history bears out, the earliest first. */
  readonly upheld: readonly ReceiptClaim[];
  /** The scores of the latest claim that it does not, where they are known. */
  readonly contradicted?: Scores | undefined;
}

/** A history beside one claim. `sound` are its events that passed the other checks, from revision 0. */
interface Subject {
  readonly reading: Reading | undefined;
  readonly sound: readonly Recorded[];
  /** Whether it could be read to its end. */
  readonly complete: boolean;
}

interface Breach {
  readonly told: Telling & Pick<Finding, 'editedRevision'>;
  /** Completes "The receipt …". */
  readonly what: string;
  readonly scores?: Scores | undefined;
}

const mostTold = 5;

export function checkReceiptClaims(game: string, subject: Subject, claims: readonly ReceiptClaim[]): ReceiptCheck {
  const { reading, sound } = subject;
  const findings: Finding[] = [];
  const upheld: ReceiptClaim[] = [];
  let contradicted: Scores | undefined;

  // In this order one pass over the events serves any number of receipts.
  let [state, next] = [reading?.type.decider.initial, 0];
  function scoresAt({ decider }: Reading['type'], revision: number): Scores {
    for (; next <= revision; next++) state = decider.evolve(state, sound[next] as Recorded);
    return Object.fromEntries(decider.scores(state));
  }
  function breachOf(claim: ReceiptClaim): Breach | undefined {
    const signed = sound[claim.revision];
    if (!signed || !reading) return cutShort(subject, claim);
    if (signed.hash !== claim.hash) return rewritten(reading, claim);
    const then = claim.scores && scoresAt(reading.type, claim.revision);
    return then && claim.scores && !sameJson(then, claim.scores) ? misstated(claim, claim.scores, then) : undefined;
  }

  for (const claim of claims.toSorted((a, b) => a.revision - b.revision)) {
    // Telling a breach takes a replay, and a few are enough to fail the history.
    if (findings.length >= mostTold) break;
    if (claim.fault || claim.game !== game) {
      findings.push(...missingFindings([claim], `not for ${game}`));
      continue;
    }
    const breach = breachOf(claim);
    if (!breach) {
      upheld.push(claim);
      continue;
    }
    const { revision, source } = claim;
    findings.push({
      check: 'receipt',
      ...breach.told,
      detail: `${source} ${breach.what}.`,
      revision,
      explanations: [],
    });
    contradicted = breach.scores ?? contradicted;
  }
  return { findings: [...new Map(findings.map(finding => [finding.message, finding])).values()], upheld, contradicted };
}

function cutShort({ reading, sound, complete }: Subject, { revision, scores }: ReceiptClaim): Breach {
  const last = sound.at(-1);
  const what = `is for revision ${revision}, but the sound part of this history ${last ? `ends at revision ${last.revision}` : 'is missing'}`;
  if (!reading || !last || !complete || sound.length < reading.recorded.length) {
    const signed = scoresInWords(scores ?? {}, 'had');
    const message = `${signed && `${signed} when the receipt was signed. `}This history is no longer the one that was signed.`;
    return { told: { message }, what, scores };
  }
  const { words, ...place } = placeOf(reading.type, sound.slice(0, -1), last);
  const moves = movesInWords(scores ?? {}, scoresAfter(reading.type, sound));
  const lost = `The history stops after ${words}, ${count(revision - last.revision, 'event')} short of what was signed.`;
  return { told: { ...place, message: `${moves && `${moves}. `}${lost}` }, what, scores };
}

function rewritten(reading: Reading, claim: ReceiptClaim): Breach {
  const { type, recorded, patience } = reading;
  const what = `holds another hash for revision ${claim.revision}: the history was rewritten at or before it`;
  const signedPart = recorded.slice(0, claim.revision + 1);
  const patch = restore(recorded, claim, patience);
  if (patch) {
    const scores = scoresAsWritten(type, patched(signedPart, patch));
    const told = { ...tellEdits(reading, patch), editedRevision: Math.min(...patch.keys()) };
    return { told, what, scores: claim.scores ?? scores };
  }

  const present = scoresAfter(type, signedPart);
  const moves = claim.scores ? movesInWords(claim.scores, present) : '';
  const standing = scoresInWords(present, claim.scores ? 'still has' : 'now has');
  const start = moves || standing;
  const message =
    `${start && `${start}. `}The history was rewritten after the receipt was signed. ` +
    'What was changed cannot be told from the receipt. An earlier copy would show it.';
  return { told: { message }, what, scores: claim.scores };
}

/** Only a signer who lies, or whose store was edited under it, signs the right hash with the wrong scores. */
function misstated({ revision }: ReceiptClaim, scores: Scores, then: Scores): Breach {
  const message = `${scoresInWords(scores) || 'Nobody has a score'} by the receipt, but by the events that it covers ${scoresInWords(then) || 'nobody has one'}.`;
  const what = `states the scores ${brief(scores)}, but at revision ${revision} they were ${brief(then)}`;
  return { told: { message }, what, scores };
}

/** `absence` ends the sentence, as in "which is not among these". */
export function missingFindings(claims: readonly ReceiptClaim[], absence: string): Finding[] {
  return claims.map(({ source, game, scores = {}, fault }) => {
    const signed = scoresInWords(scores, 'had');
    const message = `${source} is for game ${game}, ${absence}.${signed && ` In that game ${signed}.`}`;
    return { check: 'receipt', message, ...fault, explanations: [] };
  });
}
