import type { Event } from '../domain/decider.js';
import type { Author, Recorded } from '../domain/history.js';
import type { LeagueTable } from '../projections/league/view.js';

export const checks = ['integrity', 'rules', 'score', 'receipt'] as const;
export type Check = (typeof checks)[number];

export type Verdict = 'passed' | 'failed' | 'unproved';

export type Scores = Readonly<Record<string, number>>;

export interface Finding {
  readonly check: Check;
  /** In the players' words: who, which ball or stone, what it was and is, and what that does to the score. */
  readonly message: string;
  /** The same in revisions and hashes. */
  readonly detail?: string;
  /** The bowler or player whom it concerns. */
  readonly name?: string;
  readonly revision?: number;
  /** Where an edit was found from a receipt, whose own revision is `revision`. */
  readonly editedRevision?: number;
  readonly frame?: number;
  /** Which ball of the frame, or which of the player's stones, from 1. */
  readonly ball?: number;
  readonly stone?: number;
  readonly recorded?: number;
  readonly computed?: number;
  /** Sentences, each a way in which the difference could have come about. */
  readonly explanations: readonly string[];
}

/** One step in the making of a score: a frame's arithmetic, or an award in a match. */
export interface LedgerEntry {
  readonly name: string;
  readonly text: string;
  readonly points: number;
  /** The score after this step. */
  readonly total: number;
  readonly revision?: number;
  readonly frame?: number;
}

/** An official's change to the record. For a frame, `was` and `now` are marks. */
export interface Correction extends Partial<Author> {
  /** Whose line was changed, by the name that it has now. Empty for a change to the game's own details. */
  readonly name: string;
  /** What was changed, unless it is a frame: `total`, `attendance`, `bowler`, or details such as `name, handicap`. */
  readonly what?: string;
  /** 0 unless a frame was corrected. */
  readonly frame: number;
  readonly was: string;
  readonly now: string;
  /** The name that was typed. `sender` and `actor` say who really sent the command. */
  readonly by: string;
  readonly reason: string;
  readonly at: string;
  readonly revision: number;
  readonly totalBefore: number;
  readonly totalAfter: number;
}

/** What only a particular game can say about its history. */
export interface Examination {
  readonly findings: readonly Finding[];
  readonly ledger: readonly LedgerEntry[];
  readonly corrections: readonly Correction[];
  readonly warnings?: readonly string[];
}

export interface Examiner<E extends Event = Event> {
  /**
   * `events` are those that the rules give, from revision 0, so they are always legal.
   * `claims` holds only names that are in the game.
   */
  examine(events: readonly Recorded<E>[], claims: ReadonlyMap<string, number>): Examination;
}

/** How much of a history is signed. A league's counts its games' events too. */
export interface Coverage {
  readonly events: number;
  /** How many of them a trusted key vouches for. */
  readonly vouched: number;
  /** What no receipt covers, in the players' words. */
  readonly gap?: string;
}

/** A dispute that is open, or was upheld for a score that does not stand. */
export interface CheckedDispute {
  readonly dispute: number;
  readonly status: 'open' | 'upheld';
  /** Whose score it is about. */
  readonly name: string;
  readonly claimed?: number;
  readonly computed: number;
  readonly message: string;
  /** Sentences, each a way in which the claim could be right. */
  readonly explanations: readonly string[];
}

export interface GameAudit extends Examination {
  /** The game's id, or for a row of a sheet its `line`. */
  readonly game?: string;
  readonly line?: number;
  readonly kind?: string;
  /** True for a recap's row whose sums are wrong. Its score is then the total of the row's games. */
  readonly series?: true;
  /** The outcome of each check that was run. */
  readonly checks: Readonly<Partial<Record<Check, 'passed' | 'failed'>>>;
  /** As the rules give them, without handicap. */
  readonly scores: Scores;
  /** What a receipt signs, where that differs from `scores`. */
  readonly signedScores?: Scores;
  /** Present whenever the audit was given a receipt or a key. */
  readonly coverage?: Coverage;
  readonly disputes?: readonly CheckedDispute[];
  /** For a game that is made of games, those that it names. Each has an entry of its own. */
  readonly members?: readonly string[];
  /** Things to know that fail no check, such as a damaged leave or a signer who could not be verified. */
  readonly warnings: readonly string[];
  /** The keys that signed its receipts, and are not trusted. */
  readonly unverifiedKeys?: readonly string[];
  /** The game that it follows in a series, if that was not there to be compared. */
  readonly unverifiedPredecessor?: string;
  /** @internal True where a browser met a game whose rules it lacks, and checked only the hashes and the receipts. */
  readonly lacksRules?: true;
  /** A league's weekly sheet, worked out from the audited histories alone. */
  readonly table?: LeagueTable;
}

/** A row of a sheet with nothing to check. */
export interface Skipped {
  readonly line: number;
  readonly reason: string;
}

export function isSkipped(item: object): item is Skipped {
  return 'reason' in item;
}

export interface AuditReport {
  /** Whether there is no finding. Only `verdict` says whether anything was proved. */
  readonly ok: boolean;
  readonly verdict: Verdict;
  readonly games: readonly GameAudit[];
  readonly skipped: readonly Skipped[];
}

/** A signed statement that a game had this hash and these scores at this revision. */
export interface Receipt {
  readonly v: number;
  readonly game: string;
  readonly revision: number;
  readonly hash: string;
  readonly scores: Scores;
  /** For a game that is made of games, each of those as it stood then. */
  readonly members?: readonly Pin[];
  /** The signer's Ed25519 public key, and its signature of all the other fields, in hexadecimal. */
  readonly key: string;
  readonly signature: string;
}

/** A history as it stood at one revision. */
export interface Pin {
  readonly game: string;
  readonly revision: number;
  readonly hash: string;
  readonly scores?: Scores;
}

/** One signature over every game of a series or a league. */
export interface JointReceipt {
  readonly v: number;
  readonly kind: 'series' | 'league';
  /** The league's name, or the id of the series' first game. */
  readonly name: string;
  /** A series' games in the order of play, with their scores; or a league's own history and then its games. */
  readonly games: readonly Pin[];
  readonly key: string;
  readonly signature: string;
}

export type AnyReceipt = Receipt | JointReceipt;
